// One pass of a convolution: each work-item computes one pixel. Edit it, and the pictures follow.
kernel void convolve(global const uchar* in, global uchar* out, constant float* mask,
                     int width, int height, int channels, int mask_width, int mask_height) {
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height) return;

    for (int c = 0; c < channels; ++c) {
        float sum = 0.0f;
        for (int j = 0; j < mask_height; ++j)
            for (int i = 0; i < mask_width; ++i) {
                const int column = clamp(x + i - mask_width / 2, 0, width - 1);
                const int row = clamp(y + j - mask_height / 2, 0, height - 1);
                sum += mask[j * mask_width + i] * in[(row * width + column) * channels + c];
            }
        out[(y * width + x) * channels + c] = convert_uchar_sat_rte(sum);
    }
}
