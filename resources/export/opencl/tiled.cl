// Tiled: a group of TILE x TILE work-items copies its part of one channel, with a halo, into local memory. Each sample
// is fetched and its border rule worked out once a group, in place of once for every window that holds it.
kernel void tiled(global const SAMPLE* in, global SAMPLE* out, global const float* weights, local float* tile,
                  Pass pass, Shape shape) {
    const int x = get_global_id(0), y = get_global_id(1), channel = get_global_id(2);
    const int local_x = get_local_id(0), local_y = get_local_id(1);
    const int left = x - local_x - pass.anchor_x, top = y - local_y - pass.anchor_y;
    const int tile_width = TILE + pass.width - 1, tile_height = TILE + pass.height - 1;

    // The tile is larger than the group, so a work-item may load several samples.
    for (int j = local_y; j < tile_height; j += TILE)
        for (int i = local_x; i < tile_width; i += TILE) {
            const int column = stand_in(left + i, shape.width, pass.border);
            const int row = stand_in(top + j, shape.height, pass.border);
            tile[j * tile_width + i] = column < 0 || row < 0 ? 0 : in[index_of(column, row, channel, shape)];
        }
    barrier(CLK_LOCAL_MEM_FENCE);

    // Only now may those beyond the image leave: they had samples to load, and all must reach the barrier.
    if (x >= shape.width || y >= shape.height) return;
    float sums[2] = {0, 0};
    for (int mask = 0; mask < pass.masks; ++mask) {
        float sum = 0;
        for (int j = 0; j < pass.height; ++j)
            for (int i = 0; i < pass.width; ++i)
                sum += weights[(mask * pass.height + j) * pass.width + i] * tile[(local_y + j) * tile_width + local_x + i];
        sums[mask] = sum;
    }
    const int at = index_of(x, y, channel, shape);
    out[at] = saturated(plain_result(sums[0], sums[1], in[at], x, y, channel, pass, shape), shape);
}
