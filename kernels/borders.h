// The border rules, along one axis of `length` pixels.
enum { REPLICATE, REFLECT, REFLECT101, WRAP, ZERO, KEEP };

// The position inside the image that stands in for `at`, however far outside that is; -1 for a zero.
INLINE int stand_in(int at, int length, int border) {
    if (at >= 0 && at < length) return at;
    if (border == ZERO) return -1;
    if (border == REPLICATE || border == KEEP || length == 1) return at < 0 ? 0 : length - 1;
    // The others repeat a pattern: abcd for WRAP, abcddcba for REFLECT, and abcdcb for REFLECT101.
    const int period = border == WRAP ? length : border == REFLECT ? 2 * length : 2 * length - 2;
    const int phase = (at % period + period) % period;
    return phase < length ? phase : period - phase - (border == REFLECT);
}

// Whether the window of `at` leaves the image. With KEEP, such a pixel keeps its value.
INLINE bool is_in_ring(int at, int length, int anchor, int mask_side) {
    return at < anchor || at > length - mask_side + anchor;
}
