// Separable: the mask is a column times a row, so a pass is two launches, along the rows and then down the columns.
// A sample costs width + height products, in place of width * height. One work-item computes one sample.

// The sums between the two are floats, since rounding them to SAMPLE would change the result.
kernel void along_rows(global const SAMPLE* in, global float* row_sums, global const float* factors, Pass pass,
                       Shape shape) {
    const int x = get_global_id(0), y = get_global_id(1), channel = get_global_id(2);
    float sum = 0;
    for (int i = 0; i < pass.width; ++i) {
        const int column = stand_in(x + i - pass.anchor_x, shape.width, pass.border);
        if (column >= 0) sum += factors[i] * in[index_of(column, y, channel, shape)];
    }
    row_sums[index_of(x, y, channel, shape)] = sum;
}

// It reads sums that other groups made, so it must be a launch of its own: no barrier waits for other groups.
kernel void down_columns(global const SAMPLE* in, global const float* row_sums, global SAMPLE* out,
                         global const float* factors, Pass pass, Shape shape) {
    const int x = get_global_id(0), y = get_global_id(1), channel = get_global_id(2);
    float sum = 0;
    for (int j = 0; j < pass.height; ++j) {
        const int row = stand_in(y + j - pass.anchor_y, shape.height, pass.border);
        if (row >= 0) sum += factors[pass.width + j] * row_sums[index_of(x, row, channel, shape)];
    }
    const int at = index_of(x, y, channel, shape);
    out[at] = saturated(plain_result(sum, 0, in[at], x, y, channel, pass, shape), shape);
}
