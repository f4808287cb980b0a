// Low rank: the mask is a sum of a few products of a column and a row. Each column filters ROWS rows into a plane of
// the strip, and the rows' taps then read from there.
// Cost a vector: MASK_HEIGHT + MASK_WIDTH multiply-adds for each product.
//
// A box needs less. Its column is a running sum, and a second plane adds up p.variant neighbours of the first, so that
// the row has about twice the root of its width in taps.
//
// The table has the number of columns, their weights, the number of taps, and each tap's place in the strip and weight.
// Build options: STRIP_PITCH.

#define PLANE (ROWS * STRIP_PITCH)

// Float sums never subtract, which would carry rounding from row to row. They share the rows that all windows have.
INLINE void sum_box_column(floats sums[ROWS], global const SAMPLE* top, int pitch, global const float* above, Pass p) {
#ifdef SAMPLE_MAX
    if (above) {
        floats sum = LOAD(floats, above);
        FOR_ROWS(ROWS) sums[r] = sum += FETCH(top + (r + MASK_HEIGHT - 1) * pitch) - FETCH(top + (r - 1) * pitch);
        return;
    }
#endif
    floats even = 0.0f, odd = 0.0f;
    int j = ROWS - 1;
    for (; j + 1 < MASK_HEIGHT; j += 2) even += FETCH(top + j * pitch), odd += FETCH(top + (j + 1) * pitch);
    sums[ROWS - 1] = j < MASK_HEIGHT ? even + odd + FETCH(top + j * pitch) : even + odd;
    FOR_ROWS(ROWS - 1) sums[ROWS - 2 - r] = sums[ROWS - 1 - r] + FETCH(top + (ROWS - 2 - r) * pitch);
    floats below = 0.0f;
    FOR_ROWS(ROWS - 1) sums[r + 1] += below += FETCH(top + (MASK_HEIGHT + r) * pitch);
}

INLINE void filter_rect(View in, View out, Rect rect, global const int* table, global float* strip, Pass p) {
    const int columns = table[0], width = max(rect.right - rect.left, LANES) + REACH_LEFT + REACH_RIGHT;
    global const int* taps = table + 2 + columns * MASK_HEIGHT;
    FOR_STRIPS(y, rect) {
        FOR_LANES(x, 0, width) for (int column = 0; column < columns; ++column) {
            global const SAMPLE* next = AT(in, rect.left - REACH_LEFT + x, y - p.anchor_y);
            global const int* weights = table + 1 + column * MASK_HEIGHT;
            floats sums[ROWS] = {(floats)(0.0f)};
            if (p.variant)
                sum_box_column(sums, next, in.pitch,
                               y > rect.top && y == row_ ? strip + (ROWS - 1) * STRIP_PITCH + x : 0, p);
            else
                SLIDE_ANY(floats, MASK_HEIGHT, FETCH(NEXT_ROW(next, in.pitch)), as_float(weights[j]),
                          sums[r] += weight * window[r])
            FOR_ROWS(ROWS) STORE(floats, strip + column * PLANE + r * STRIP_PITCH + x, sums[r]);
        }
        SYNC();
        FOR_LANES(x, 0, p.variant > 1 ? width - (p.variant - 1) * CHANNELS : 0) {
            floats sums[ROWS];
            FOR_ROWS(ROWS) sums[r] = LOAD(floats, strip + r * STRIP_PITCH + x);
            for (int i = 1; i < p.variant; ++i)
                FOR_ROWS(ROWS) sums[r] += LOAD(floats, strip + r * STRIP_PITCH + x + i * CHANNELS);
            FOR_ROWS(ROWS) STORE(floats, strip + PLANE + r * STRIP_PITCH + x, sums[r]);
        }
        SYNC();
        FOR_LANES(lane, rect.left, rect.right) {
            const int x = OVERLAPPED(lane, rect);
            prefetch_strip(in, out, x, y, p);
            floats sums[ROWS];
            FOR_ROWS(ROWS) sums[r] = p.start;
            for (int tap = 0; tap < taps[-1]; ++tap) {
                global const float* from = strip + x - rect.left + taps[2 * tap];
                FOR_ROWS(ROWS) sums[r] += as_float(taps[2 * tap + 1]) * LOAD(floats, from + r * STRIP_PITCH);
            }
            store_rows(in, out, x, y, rect, sums, p);
        }
        SYNC();
    }
}
