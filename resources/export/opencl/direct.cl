// Direct: one work-item computes one pixel, and reads its whole window from global memory. It suits any pass.
// SAMPLE is uchar, ushort or float, and rows have no padding.
kernel void direct(global const SAMPLE* in, global SAMPLE* out, global const float* weights, Pass pass, Shape shape) {
    const int x = get_global_id(0), y = get_global_id(1), last = shape.channels - 1;
    for (int channel = 0; channel < shape.channels; ++channel) {
        Sums sums = {{0}};
        for (int j = 0; j < pass.height; ++j)
            for (int i = 0; i < pass.width; ++i) {
                const int column = stand_in(x + i - pass.anchor_x, shape.width, pass.border);
                const int row = stand_in(y + j - pass.anchor_y, shape.height, pass.border);
                const int pixel = index_of(column, row, 0, shape);
                const float value = column < 0 || row < 0 ? 0 : in[pixel + channel];
                const float alpha = column < 0 || row < 0 ? 0 : in[pixel + last];
                for (int mask = 0; mask < pass.masks; ++mask)
                    add_tap(&sums, mask, weights[(mask * pass.height + j) * pass.width + i], value, alpha, pass, shape);
            }
        const int pixel = index_of(x, y, 0, shape);
        const SAMPLE own = in[pixel + channel];
        out[pixel + channel] =
            is_kept(x, y, channel, in[pixel + last], pass, shape) ? own : saturated(finish(&sums, own, pass, shape), shape);
    }
}
