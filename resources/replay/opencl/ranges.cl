// Functions that are defined for some arguments only.

#define CLAMP(T, N, ...)                                           \
    FUNCTION T##N clamp(T##N x, T##N low, T##N high) {             \
        REQUIRE(!anywhere(low > high), CROSSED_BOUNDS, 0, 0);      \
        return __builtin_elementwise_min(__builtin_elementwise_max(x, low), high); \
    }
INTEGERS(WIDTHS, CLAMP)
REALS(WIDTHS, CLAMP)

#define BLENDS(T, N, ...)                                                        \
    FUNCTION T##N smoothstep(T##N low, T##N high, T##N x) {                      \
        REQUIRE(!anywhere(!(low < high) | (x != x)), CROSSED_EDGES, 0, 0);       \
        const T##N t = fmin(fmax((x - low) / (high - low), (T##N)0), (T##N)1);   \
        return t * t * (3 - 2 * t);                                              \
    }                                                                            \
    FUNCTION T##N mix(T##N x, T##N y, T##N share) {                              \
        REQUIRE(!anywhere((share < 0) | (share > 1)), MIX_OUTSIDE, 0, 0);        \
        return x + (y - x) * share;                                              \
    }
REALS(WIDTHS, BLENDS)

#define CLAMP_BY_SCALARS(T, N, ...) FUNCTION T##N clamp(T##N x, T low, T high) { return clamp(x, (T##N)low, (T##N)high); }
INTEGERS(VECTORS, CLAMP_BY_SCALARS)
REALS(VECTORS, CLAMP_BY_SCALARS)
#define BLENDS_BY_SCALARS(T, N, ...)                                                                    \
    FUNCTION T##N smoothstep(T low, T high, T##N x) { return smoothstep((T##N)low, (T##N)high, x); }    \
    FUNCTION T##N mix(T##N x, T##N y, T share) { return mix(x, y, (T##N)share); }
REALS(VECTORS, BLENDS_BY_SCALARS)

// Some devices multiply 24 bits and others all 32. A call is at fault only where the two differ.
#define PRODUCTS(T, N, ...)                                                            \
    FUNCTION T##N mul24(T##N x, T##N y) {                                              \
        const T##N product = as_##T##N(as_uint##N(x << 8 >> 8) * as_uint##N(y << 8 >> 8)); \
        REQUIRE(!anywhere(as_uint##N(product) != as_uint##N(x) * as_uint##N(y)), OVER_24_BITS, 0, 0); \
        return product;                                                                \
    }                                                                                  \
    FUNCTION T##N mad24(T##N x, T##N y, T##N z) { return mul24(x, y) + z; }
WIDTHS(PRODUCTS, int)
WIDTHS(PRODUCTS, uint)

#define OF_AN_ANGLE(T, N, name)                                               \
    FUNCTION T##N half_##name(T##N x) {                                       \
        REQUIRE(!anywhere(fabs(x) > 0x1p16f), ARGUMENT_TOO_LARGE, 0, 0);      \
        return name(x);                                                       \
    }
WIDTHS(OF_AN_ANGLE, float, sin) WIDTHS(OF_AN_ANGLE, float, cos) WIDTHS(OF_AN_ANGLE, float, tan)

#define FAST_NORMALIZE(T)                                          \
    FUNCTION T fast_normalize(T x) {                               \
        REQUIRE(!(dot(x, x) > FLT_MAX), ARGUMENT_TOO_LARGE, 0, 0); \
        return normalize(x);                                       \
    }
FAST_NORMALIZE(float) FAST_NORMALIZE(float2) FAST_NORMALIZE(float3) FAST_NORMALIZE(float4)
