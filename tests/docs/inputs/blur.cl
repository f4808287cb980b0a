kernel void blur(global const uchar* in, global uchar* out, int width, int height) {
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height) return;
    out[y * width + x] = (in[y * width + x] + in[y * width + min(x + 1, width - 1)]) / 2;
}
