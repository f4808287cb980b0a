// Strips, for CPU devices: a work-item is a core, and works through blocks of STRIP_ROWS rows by SPAN samples.
//
// It first copies a block and its halo, as floats and with the border filled in, to a scratch tile that stays in the
// cache, so that the sums need no test and no conversion. Then it holds a vector of sums for each row, and slides a
// column of registers down the mask.
// Cost a vector: one multiply-add for each tap, and (MASK_HEIGHT + STRIP_ROWS - 1) / STRIP_ROWS loads a mask column.
//
// The tile is in global memory because a CPU's local memory is the same cache, with a limit as low as 32 kB.
// Build options: LANES, STRIP_ROWS, SPAN.

#define ROUND_UP(n) (((n) + LANES - 1) / LANES * LANES)
#define TILE_WIDTH ROUND_UP(SPAN + (MASK_WIDTH - 1) * CHANNELS)
#define TILE_HEIGHT (STRIP_ROWS + MASK_HEIGHT - 1)
#define FOR_ROWS(end) _Pragma("unroll") for (int r = 0; r < (end); ++r)

// Fills `count` samples a row from (left, top) on.
INLINE void fill_tile(global float* tile, global const SAMPLE* in, int left, int top, int count, Pass p) {
    // The samples from begin to end lie inside the row, and are copied by vectors, the last of which may overlap.
    int begin = max(0, -left), end = min(count, ROW_SAMPLES - left);
    if (end - begin < LANES) begin = end = count;
    for (int y = 0; y < TILE_HEIGHT; ++y) {
        global float* to = tile + y * TILE_WIDTH;
        const int row = source_row(top + y, p);
        if (row < 0) {
            for (int x = 0; x < count; ++x) to[x] = 0.0f;
            continue;
        }
        global const SAMPLE* from = in + row * ROW_SAMPLES;
        for (int x = begin; x < end; x += LANES) {
            const int at = min(x, end - LANES);
            STORE(floats, to + at, CONVERT(float, LOAD(samples, from + left + at)));
        }
        for (int x = begin > 0 ? 0 : end; x < count; x = x + 1 == begin ? end : x + 1) {
            const int column = source_sample(left + x, p);
            to[x] = column < 0 ? 0.0f : from[column];
        }
    }
}

INLINE void add_mask_column(floats sums[STRIP_ROWS], global const float* column, WEIGHTS const float* weights, Pass p) {
    floats window[STRIP_ROWS];
    FOR_ROWS(STRIP_ROWS - 1) window[r + 1] = LOAD(floats, column + r * TILE_WIDTH);
    UNROLL_8
    for (int j = 0; j < MASK_HEIGHT; ++j) {
        FOR_ROWS(STRIP_ROWS - 1) window[r] = window[r + 1];
        window[STRIP_ROWS - 1] = LOAD(floats, column + (j + STRIP_ROWS - 1) * TILE_WIDTH);
        const float weight = weights[j * MASK_WIDTH];
        FOR_ROWS(STRIP_ROWS) sums[r] += weight * window[r];
    }
}

kernel __attribute__((reqd_work_group_size(1, 1, 1))) void strips(global const SAMPLE* in, global SAMPLE* out,
                                                                  WEIGHTS const float* weights, Pass p,
                                                                  global float* scratch) {
    global float* tile = scratch + get_global_id(0) * TILE_WIDTH * TILE_HEIGHT;
    const int blocks_across = (ROW_SAMPLES + SPAN - 1) / SPAN;
    const long blocks = blocks_across * ((p.end_row - p.first_row + STRIP_ROWS - 1) / STRIP_ROWS);
    const int end_block = blocks * (get_global_id(0) + 1) / get_global_size(0);

    for (int block = blocks * get_global_id(0) / get_global_size(0); block < end_block; ++block) {
        const int left = block % blocks_across * SPAN, top = p.first_row + block / blocks_across * STRIP_ROWS;
        const int span = ROUND_UP(min(SPAN, ROW_SAMPLES - left));
        fill_tile(tile, in, left - p.anchor_x * CHANNELS, top - p.anchor_y, span + (MASK_WIDTH - 1) * CHANNELS, p);
        for (int x = 0; x < span; x += LANES) {
            floats totals[STRIP_ROWS] = {(floats)(0.0f)};
            FOR_MASKS {
                floats sums[STRIP_ROWS];
                FOR_ROWS(STRIP_ROWS) sums[r] = FIRST_TERM;
                for (int i = 0; i < MASK_WIDTH; ++i)
                    add_mask_column(sums, tile + x + i * CHANNELS, weights + MASK_START + i, p);
                FOR_ROWS(STRIP_ROWS) GATHER(totals[r], sums[r]);
            }
            FOR_ROWS(STRIP_ROWS) if (top + r < p.end_row) store_lanes(in, out, left + x, top + r, totals[r], p);
        }
    }
}
