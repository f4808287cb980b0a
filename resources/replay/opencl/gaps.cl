// What libclc lacks of OpenCL C 1.2, or gets wrong.

#define MAD_HI(T, N, ...) FUNCTION T##N mad_hi(T##N a, T##N b, T##N c) { return mul_hi(a, b) + c; }
INTEGERS(WIDTHS, MAD_HI)

// Its roundings up and down lose the smallest halves. The plain store gets a value that it need not round.
#define HALF_STORE(T, N, mode, P) \
    FUNCTION void vstore_half##mode(T x, size_t at, P half* to) { vstore_half((float)rounded##mode(x), at, to); }
#define EXACT(T, N, mode) HELPER float##N exact##mode(T##N x) { BY_LANE(float, N, rounded##mode(x[i])) }
#define HALVES_STORE(T, N, mode, P)                                                                                    \
    FUNCTION void vstore_half##N##mode(T##N x, size_t at, P half* to) { vstore_half##N(exact##mode(x), at, to); }     \
    FUNCTION void vstorea_half##N##mode(T##N x, size_t at, P half* to) { vstorea_half##N(exact##mode(x), at, to); }
#define HALF_STORES_IN(mode, P) REALS(SCALAR, HALF_STORE, mode, P) REALS(VECTORS, HALVES_STORE, mode, P)
#define HALF_STORES(mode) \
    REALS(VECTORS, EXACT, mode) HALF_STORES_IN(mode, generic) HALF_STORES_IN(mode, global) HALF_STORES_IN(mode, local)
HALF_STORES(_rtp)
HALF_STORES(_rtn)
