// Whether a sample keeps its value.
INLINE bool is_kept(int x, int y, int channel, int width, int height) {
    if (KEEPS_ALPHA && channel == CHANNELS - 1) return true;
    return BORDER == KEEP &&
           (is_in_ring(x, width, ANCHOR_X, MASK_WIDTH) || is_in_ring(y, height, ANCHOR_Y, MASK_HEIGHT));
}
