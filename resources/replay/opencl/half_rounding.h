// A double as a half, in each rounding mode.

// The nearest half, or its neighbour if it lies on the wrong side.
HELPER half half_towards(double x, bool up) {
    const half nearest = x;
    if (up ? !(nearest < x) : !(nearest > x)) return nearest;
    const bool grows = up == (as_short(nearest) >= 0);
    return as_half((short)(as_short(nearest) + (grows ? 1 : -1)));
}
HELPER half rounded(double x) { return x; }
HELPER half rounded_rte(double x) { return x; }
HELPER half rounded_rtz(double x) { return half_towards(x, x < 0); }
HELPER half rounded_rtp(double x) { return half_towards(x, true); }
HELPER half rounded_rtn(double x) { return half_towards(x, false); }
