// The functions of cl_khr_fp16. Most work in float and round once.

#define OF_ONE(T, N, name) FUNCTION half##N name(half##N x) { return narrowed(name(widened(x))); }
#define OF_TWO(T, N, name) FUNCTION half##N name(half##N x, half##N y) { return narrowed(name(widened(x), widened(y))); }
#define OF_THREE(T, N, name) \
    FUNCTION half##N name(half##N x, half##N y, half##N z) { return narrowed(name(widened(x), widened(y), widened(z))); }
#define WITH_INT(T, N, name) FUNCTION half##N name(half##N x, int##N n) { return narrowed(name(widened(x), n)); }
#define WITH_SCALAR(T, N, name) FUNCTION half##N name(half##N x, half y) { return name(x, (half##N)y); }
#define FOUR(SHAPES, DEFINE, a, b, c, d) SHAPES(DEFINE, half, a) SHAPES(DEFINE, half, b) SHAPES(DEFINE, half, c) SHAPES(DEFINE, half, d)
FOUR(WIDTHS, OF_ONE, acos, acosh, acospi, asin) FOUR(WIDTHS, OF_ONE, asinh, asinpi, atan, atanh)
FOUR(WIDTHS, OF_ONE, atanpi, cbrt, ceil, cos) FOUR(WIDTHS, OF_ONE, cosh, cospi, erf, erfc)
FOUR(WIDTHS, OF_ONE, exp, exp2, exp10, expm1) FOUR(WIDTHS, OF_ONE, fabs, floor, lgamma, log)
FOUR(WIDTHS, OF_ONE, log2, log10, log1p, logb) FOUR(WIDTHS, OF_ONE, rint, round, rsqrt, sin)
FOUR(WIDTHS, OF_ONE, sinh, sinpi, sqrt, tan) FOUR(WIDTHS, OF_ONE, tanh, tanpi, tgamma, trunc)
WIDTHS(OF_ONE, half, degrees) WIDTHS(OF_ONE, half, radians) WIDTHS(OF_ONE, half, sign)
FOUR(WIDTHS, OF_TWO, atan2, atan2pi, copysign, fdim) FOUR(WIDTHS, OF_TWO, fmax, fmin, fmod, hypot)
FOUR(WIDTHS, OF_TWO, maxmag, minmag, pow, powr) FOUR(WIDTHS, OF_TWO, remainder, max, min, step)
FOUR(WIDTHS, OF_THREE, mad, clamp, mix, smoothstep)
WIDTHS(WITH_INT, half, ldexp) WIDTHS(WITH_INT, half, pown) WIDTHS(WITH_INT, half, rootn)
FOUR(VECTORS, WITH_SCALAR, fmax, fmin, max, min)

// A float would round the sum twice.
FUNCTION half fma(half x, half y, half z) { return (double)x * y + z; }
FUNCTION half nextafter(half x, half y) {
    if (x != x || y != y || x == y) return x != x ? x : y;
    if (x == 0) return y > 0 ? 0x1p-24h : -0x1p-24h;
    return as_half((short)(as_short(x) + ((y > x) == (x > 0) ? 1 : -1)));
}
FUNCTION int isnormal(half x) { return fabs(widened(x)) >= 0x1p-14f && fabs(widened(x)) < INFINITY; }

// A test gives 1 for a scalar, and all bits for a lane.
#define TEST_OF_ONE(T, N, name) FUNCTION short##N name(half##N x) { return convert_short##N(name(widened(x))); }
#define TEST_OF_TWO(T, N, name) FUNCTION short##N name(half##N x, half##N y) { return convert_short##N(name(widened(x), widened(y))); }
#define SCALAR_TEST_OF_ONE(T, N, name) FUNCTION int name(half x) { return name(widened(x)); }
#define SCALAR_TEST_OF_TWO(T, N, name) FUNCTION int name(half x, half y) { return name(widened(x), widened(y)); }
#define TESTS(SHAPES, ONE, TWO)                                                                                  \
    FOUR(SHAPES, ONE, isfinite, isinf, isnan, signbit) FOUR(SHAPES, TWO, isequal, isnotequal, isgreater, isless) \
    FOUR(SHAPES, TWO, isgreaterequal, islessequal, islessgreater, isordered) SHAPES(TWO, half, isunordered)
TESTS(SCALAR, SCALAR_TEST_OF_ONE, SCALAR_TEST_OF_TWO)
TESTS(VECTORS, TEST_OF_ONE, TEST_OF_TWO)

#define OF_VECTORS_ONLY(T, N, ...)                                                                                 \
    FUNCTION half##N fma(half##N x, half##N y, half##N z) { BY_LANE(half, N, fma(x[i], y[i], z[i])) }              \
    FUNCTION half##N nextafter(half##N x, half##N y) { BY_LANE(half, N, nextafter(x[i], y[i])) }                   \
    FUNCTION short##N isnormal(half##N x) { BY_LANE(short, N, -isnormal(x[i])) }                                   \
    FUNCTION half##N ldexp(half##N x, int n) { return ldexp(x, (int##N)n); }                                       \
    FUNCTION half##N clamp(half##N x, half low, half high) { return clamp(x, (half##N)low, (half##N)high); }       \
    FUNCTION half##N mix(half##N x, half##N y, half share) { return mix(x, y, (half##N)share); }                   \
    FUNCTION half##N step(half edge, half##N x) { return step((half##N)edge, x); }                                 \
    FUNCTION half##N smoothstep(half low, half high, half##N x) { return smoothstep((half##N)low, (half##N)high, x); }
VECTORS(OF_VECTORS_ONLY, half)

#define SELECT(N, S)                                                                      \
    FUNCTION half##N select(half##N x, half##N y, S##N picks) { return as_half##N(select(as_ushort##N(x), as_ushort##N(y), picks)); }
#define OF_ANY_WIDTH(T, N, ...)                                                           \
    FUNCTION int##N ilogb(half##N x) { return ilogb(widened(x)); }                        \
    FUNCTION half##N nan(ushort##N code) { return as_half##N((ushort##N)(code & (ushort)0x1ff | (ushort)0x7e00)); } \
    FUNCTION half##N bitselect(half##N x, half##N y, half##N picks) {                     \
        return as_half##N(bitselect(as_ushort##N(x), as_ushort##N(y), as_ushort##N(picks))); \
    }                                                                                     \
    SELECT(N, short) SELECT(N, ushort)
WIDTHS(OF_ANY_WIDTH, half)

#define WITH_SECOND_HALF(N, P, name, most)                  \
    FUNCTION half##N name(half##N x, P half##N* second) {   \
        float##N other;                                     \
        const float##N first = name(widened(x), &other);    \
        *second = narrowed(other);                          \
        return narrowed(first > most ? most : first);       \
    }
#define WITH_POINTERS(T, N, P)                                                                                        \
    WITH_SECOND_HALF(N, P, fract, 0x1.ffcp-1f) WITH_SECOND_HALF(N, P, modf, 1.0f) WITH_SECOND_HALF(N, P, sincos, 1.0f) \
    FUNCTION half##N frexp(half##N x, P int##N* n) { return narrowed(frexp(widened(x), (int##N*)n)); }                \
    FUNCTION half##N lgamma_r(half##N x, P int##N* n) { return narrowed(lgamma_r(widened(x), (int##N*)n)); }          \
    FUNCTION half##N remquo(half##N x, half##N y, P int##N* n) { return narrowed(remquo(widened(x), widened(y), (int##N*)n)); }
WIDTHS(WITH_POINTERS, half, generic) WIDTHS(WITH_POINTERS, half, global) WIDTHS(WITH_POINTERS, half, local)

#define GEOMETRY(N)                                                                             \
    FUNCTION half dot(half##N x, half##N y) { return dot(widened(x), widened(y)); }             \
    FUNCTION half distance(half##N x, half##N y) { return distance(widened(x), widened(y)); }   \
    FUNCTION half length(half##N x) { return length(widened(x)); }                              \
    OF_ONE(half, N, normalize)
GEOMETRY() GEOMETRY(2) GEOMETRY(3) GEOMETRY(4)
OF_TWO(half, 3, cross) OF_TWO(half, 4, cross)

#define SHUFFLE(M, N)                                                                                           \
    FUNCTION half##N shuffle(half##M x, ushort##N picks) { return as_half##N(shuffle(as_ushort##M(x), picks)); } \
    FUNCTION half##N shuffle2(half##M x, half##M y, ushort##N picks) { return as_half##N(shuffle2(as_ushort##M(x), as_ushort##M(y), picks)); }
#define SHUFFLES(M) SHUFFLE(M, 2) SHUFFLE(M, 4) SHUFFLE(M, 8) SHUFFLE(M, 16)
SHUFFLES(2) SHUFFLES(4) SHUFFLES(8) SHUFFLES(16)
