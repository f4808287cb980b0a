// Low rank: the mask is a sum of a few products of a column and a row. Each column filters ROWS rows into a plane of
// the strip, and the rows' taps then read from there.
// Cost a vector: MASK_HEIGHT + MASK_WIDTH multiply-adds for each product.
//
// A box needs less. Its column is a running sum, begun afresh every p.running_strips. Each further plane is a comb,
// which adds up COMB neighbours of the plane before, so that the row needs only a few taps from each.
//
// The table has the numbers of columns, combs and taps, each tap's place in the strip and weight, and a list of runs
// for each column. Build options: STRIP_PITCH, COMB.

#define PLANE (ROWS * STRIP_PITCH)

// A running sum of floats keeps the rounding of what it once held, which matters when something bright has left it.
INLINE bool is_level(floats sums[ROWS], floats above) {
#ifdef SAMPLE_MAX
    return true;
#else
    floats least = MAGNITUDE(above), most = least;
    FOR_ROWS(ROWS) {
        const floats size = MAGNITUDE(sums[r]);
        least = size < least ? size : least;
        most = size > most ? size : most;
    }
    return in_all_lanes(most <= 2 * least);
#endif
}

// Goes on from the sum `above`, if there is one. Otherwise the windows share the rows that all of them have.
INLINE void sum_box_column(floats sums[ROWS], global const SAMPLE* top, long pitch, global const float* above, Pass p) {
    if (above) {
        floats sum = LOAD(floats, above);
        FOR_ROWS(ROWS) sums[r] = sum += FETCH(top + (r + MASK_HEIGHT - 1) * pitch) - FETCH(top + (r - 1) * pitch);
        if (is_level(sums, LOAD(floats, above))) return;
    }
    floats even = 0.0f, odd = 0.0f;
    int j = ROWS - 1;
    for (; j + 1 < MASK_HEIGHT; j += 2) even += FETCH(top + j * pitch), odd += FETCH(top + (j + 1) * pitch);
    sums[ROWS - 1] = j < MASK_HEIGHT ? even + odd + FETCH(top + j * pitch) : even + odd;
    FOR_ROWS(ROWS - 1) sums[ROWS - 2 - r] = sums[ROWS - 1 - r] + FETCH(top + (ROWS - 2 - r) * pitch);
    floats below = 0.0f;
    FOR_ROWS(ROWS - 1) sums[r + 1] += below += FETCH(top + (MASK_HEIGHT + r) * pitch);
}

INLINE void filter_rect(View in, View out, Rect rect, global const int* table, global float* strip, Pass p) {
    const int columns = table[0], combs = table[1], tap_count = table[2];
    const int width = max(rect.right - rect.left, LANES) + REACH_LEFT + REACH_RIGHT;
    global const int* taps = table + 3;
    FOR_STRIPS(y, rect) {
        const bool goes_on = p.is_box && y == row_ && (y - rect.top) / ROWS % p.running_strips > 0;
        FOR_LANES(x, 0, width) {
            global const SAMPLE* corner = AT(in, rect.left - REACH_LEFT + x, y - p.anchor_y);
            global const int* run = taps + 2 * tap_count;
            for (int column = 0; column < columns; ++column) {
                floats sums[ROWS] = {(floats)(0.0f)};
                if (p.is_box)
                    sum_box_column(sums, corner, in.pitch, goes_on ? strip + (ROWS - 1) * STRIP_PITCH + x : 0, p);
                else
                    FOR_RUNS(run) add_run(sums, corner, in.pitch, run);
                FOR_ROWS(ROWS) STORE(floats, strip + column * PLANE + r * STRIP_PITCH + x, sums[r]);
            }
        }
        SYNC();
        for (int comb = 0, step = CHANNELS; comb < combs; ++comb, step *= COMB) {
            // Row by row, which keeps each in the first cache until it is used again.
            for (global float* from = strip + comb * PLANE; from < strip + (comb + 1) * PLANE; from += STRIP_PITCH)
                FOR_LANES(x, 0, width - step * COMB + CHANNELS) {
                    floats sum = LOAD(floats, from + x);
                    FOR_ROWS(COMB - 1) sum += LOAD(floats, from + x + (r + 1) * step);
                    STORE(floats, from + PLANE + x, sum);
                }
            SYNC();
        }
        FOR_LANES(lane, rect.left, rect.right) {
            const int x = OVERLAPPED(lane, rect);
            floats sums[ROWS];
            FOR_ROWS(ROWS) sums[r] = p.start;
            for (int tap = 0; tap < tap_count; ++tap) {
                global const float* from = strip + x - rect.left + taps[2 * tap];
                FOR_ROWS(ROWS) sums[r] += as_float(taps[2 * tap + 1]) * LOAD(floats, from + r * STRIP_PITCH);
            }
            store_rows(in, out, x, y, rect, sums, p);
        }
        SYNC();
    }
}
