// One pass. The host launches it once for each pass and swaps the buffers in between: the end of a launch is the
// only point at which all work-groups wait for each other.
kernel void one_pass(global const sample* in, global sample* out, constant float* mask, int width, int height) {
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height) return;
    for (int c = 0; c < CHANNELS; ++c) {
        float sum = 0.0f;
        for (int j = 0; j < MASK_HEIGHT; ++j)
            for (int i = 0; i < MASK_WIDTH; ++i) {
                const int column = stand_in(x + i - ANCHOR_X, width, BORDER);
                const int row = stand_in(y + j - ANCHOR_Y, height, BORDER);
                if (column >= 0 && row >= 0) sum += mask[j * MASK_WIDTH + i] * in[(row * width + column) * CHANNELS + c];
            }
        const int at = (y * width + x) * CHANNELS + c;
        out[at] = is_kept(x, y, c, width, height) ? in[at] : to_sample(sum + BIAS);
    }
}
