// All passes in one launch, safely: a work-group loads a halo wide enough for every pass, and computes the
// intermediate pixels near its edge itself, so that it never needs what another group writes.
#define WRAPS (BORDER == WRAP)
#define GROUP 16
#define HALO (REACH * PASSES)
#define SIDE (GROUP + 2 * HALO)

kernel void all_passes(global const sample* in, global sample* out, constant float* mask, int width, int height) {
    local sample tiles[2][SIDE][SIDE];
    const int lx = get_local_id(0), ly = get_local_id(1);
    const int left = get_group_id(0) * GROUP - HALO, top = get_group_id(1) * GROUP - HALO;

    for (int c = 0; c < CHANNELS; ++c) {
        for (int ty = ly; ty < SIDE; ty += GROUP)
            for (int tx = lx; tx < SIDE; tx += GROUP) {
                const int column = stand_in(left + tx, width, BORDER), row = stand_in(top + ty, height, BORDER);
                tiles[0][ty][tx] = column < 0 || row < 0 ? 0 : in[(row * width + column) * CHANNELS + c];
            }
        barrier(CLK_LOCAL_MEM_FENCE);

        // Each pass is right on a square that is smaller by the mask's reach.
        for (int pass = 1; pass <= PASSES; ++pass) {
            const int from = (pass - 1) % 2, margin = pass * REACH;
            for (int ty = margin + ly; ty < SIDE - margin; ty += GROUP)
                for (int tx = margin + lx; tx < SIDE - margin; tx += GROUP) {
                    const int x = left + tx, y = top + ty;
                    if (!WRAPS && (x < 0 || y < 0 || x >= width || y >= height)) continue;
                    float sum = 0.0f;
                    for (int j = 0; j < MASK_HEIGHT; ++j)
                        for (int i = 0; i < MASK_WIDTH; ++i) {
                            // With a border that wraps, the halo already holds the far side's pixels.
                            const int column = WRAPS ? x + i - ANCHOR_X : stand_in(x + i - ANCHOR_X, width, BORDER);
                            const int row = WRAPS ? y + j - ANCHOR_Y : stand_in(y + j - ANCHOR_Y, height, BORDER);
                            if (WRAPS || (column >= 0 && row >= 0))
                                sum += mask[j * MASK_WIDTH + i] * tiles[from][row - top][column - left];
                        }
                    tiles[1 - from][ty][tx] = is_kept(x, y, c, width, height) ? tiles[from][ty][tx] : to_sample(sum + BIAS);
                }
            barrier(CLK_LOCAL_MEM_FENCE);
        }

        const int x = get_global_id(0), y = get_global_id(1);
        if (x < width && y < height) out[(y * width + x) * CHANNELS + c] = tiles[PASSES % 2][HALO + ly][HALO + lx];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
