// One work-item computes one pixel. SAMPLE is uchar, ushort or float, and rows have no padding.
kernel void convolve(global const SAMPLE* in, global SAMPLE* out, global const float* weights, Pass pass, Shape shape) {
    const int x = get_global_id(0), y = get_global_id(1);
    for (int channel = 0; channel < shape.channels; ++channel) {
        float sums[2] = {0, 0};
        for (int j = 0; j < pass.height; ++j)
            for (int i = 0; i < pass.width; ++i) {
                const int column = stand_in(x + i - pass.anchor_x, shape.width, pass.border);
                const int row = stand_in(y + j - pass.anchor_y, shape.height, pass.border);
                const float value = column < 0 || row < 0 ? 0 : in[(row * shape.width + column) * shape.channels + channel];
                for (int mask = 0; mask < pass.masks; ++mask) sums[mask] += weights[(mask * pass.height + j) * pass.width + i] * value;
            }
        const int at = (y * shape.width + x) * shape.channels + channel;
        out[at] = is_kept(x, y, channel, pass, shape) ? in[at] : saturated(finish(sums[0], sums[1], pass, shape), shape);
    }
}
