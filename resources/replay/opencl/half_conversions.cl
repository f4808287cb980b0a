// Conversions to and from half, and its loads and stores.

// A float holds any half.
HELPER float widened(half x) { return x; }
HELPER half narrowed(float x) { return x; }
#define WIDENING(T, N, ...)                                                              \
    HELPER float##N widened(half##N x) { return __builtin_convertvector(x, float##N); }  \
    HELPER half##N narrowed(float##N x) { return __builtin_convertvector(x, half##N); }
VECTORS(WIDENING, half)

#define TO_HALF(T, N, mode) FUNCTION half convert_half##mode(T x) { return rounded##mode((double)x); }
#define TO_HALVES(T, N, mode) FUNCTION half##N convert_half##N##mode(T##N x) { BY_LANE(half, N, convert_half##mode(x[i])) }
#define FROM_HALF(T, N, mode) FUNCTION T##N convert_##T##N##mode(half##N x) { return convert_##T##N##mode(widened(x)); }
#define CONVERSIONS(mode)                                             \
    NUMBERS(SCALAR, TO_HALF, mode) NUMBERS(VECTORS, TO_HALVES, mode)  \
    INTEGERS(WIDTHS, FROM_HALF, mode) INTEGERS(WIDTHS, FROM_HALF, _sat##mode) REALS(WIDTHS, FROM_HALF, mode)
CONVERSIONS() CONVERSIONS(_rte) CONVERSIONS(_rtz) CONVERSIONS(_rtp) CONVERSIONS(_rtn)

#define LOAD(T, N, P) FUNCTION half##N vload##N(size_t at, const P half* from) { return as_half##N(vload##N(at, (const P ushort*)from)); }
#define STORE(T, N, P) FUNCTION void vstore##N(half##N x, size_t at, P half* to) { vstore##N(as_ushort##N(x), at, (P ushort*)to); }
VECTORS(LOAD, half, generic) VECTORS(LOAD, half, global) VECTORS(LOAD, half, local) VECTORS(LOAD, half, constant)
VECTORS(STORE, half, generic) VECTORS(STORE, half, global) VECTORS(STORE, half, local)
