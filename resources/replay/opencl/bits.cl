// ctz, and the functions of cl_khr_extended_bit_ops and cl_khr_integer_dot_product.

#define BITS(T) (8 * sizeof(T))
HELPER ulong field_mask(uint offset, uint count, uint bits) {
    const bool fits = (ulong)offset + count <= bits;
    REQUIRE(fits, BITS_OUTSIDE, (ulong)offset + count, bits);
    return count == 0 || !fits ? 0 : ~0UL >> (64 - count) << offset;
}
#define OF_BITS(T, S, U)                                                                                     \
    FUNCTION T ctz(T x) { return x == 0 ? BITS(T) : __builtin_ctzl(x); }                                     \
    FUNCTION T bit_reverse(T x) { return __builtin_bitreverse64(x) >> (64 - BITS(T)); }                      \
    FUNCTION T bitfield_insert(T base, T part, uint offset, uint count) {                                    \
        const ulong mask = field_mask(offset, count, BITS(T));                                               \
        return (base & ~mask) | ((ulong)part << offset & mask);                                              \
    }                                                                                                        \
    FUNCTION U bitfield_extract_unsigned(T x, uint offset, uint count) { return (x & field_mask(offset, count, BITS(T))) >> offset; } \
    FUNCTION S bitfield_extract_signed(T x, uint offset, uint count) {                                       \
        return (long)((ulong)bitfield_extract_unsigned(x, offset, count) << (64 - count)) >> (64 - count);   \
    }                                                                                                        \
    VECTORS(OF_BIT_VECTORS, T, S, U)
#define OF_BIT_VECTORS(T, N, S, U)                                                                           \
    FUNCTION T##N ctz(T##N x) { BY_LANE(T, N, ctz(x[i])) }                                                   \
    FUNCTION T##N bit_reverse(T##N x) { BY_LANE(T, N, bit_reverse(x[i])) }                                   \
    FUNCTION T##N bitfield_insert(T##N base, T##N part, uint offset, uint count) { BY_LANE(T, N, bitfield_insert(base[i], part[i], offset, count)) } \
    FUNCTION U##N bitfield_extract_unsigned(T##N x, uint offset, uint count) { BY_LANE(U, N, bitfield_extract_unsigned(x[i], offset, count)) } \
    FUNCTION S##N bitfield_extract_signed(T##N x, uint offset, uint count) { BY_LANE(S, N, bitfield_extract_signed(x[i], offset, count)) }
#define OF_BOTH_SIGNS(S) OF_BITS(S, S, u##S) OF_BITS(u##S, S, u##S)
OF_BOTH_SIGNS(char) OF_BOTH_SIGNS(short) OF_BOTH_SIGNS(int) OF_BOTH_SIGNS(long)

#define DOTS(R, A, B, signs)                                                                                     \
    FUNCTION R dot(A a, B b) {                                                                                   \
        const int4 products = __builtin_convertvector(a, int4) * __builtin_convertvector(b, int4);               \
        return products.x + products.y + products.z + products.w;                                                \
    }                                                                                                            \
    FUNCTION R dot_acc_sat(A a, B b, R sum) { return add_sat(dot(a, b), sum); }                                  \
    FUNCTION R dot_4x8packed_##signs##_##R(uint a, uint b) { return dot(as_##A(a), as_##B(b)); }                 \
    FUNCTION R dot_acc_sat_4x8packed_##signs##_##R(uint a, uint b, R sum) { return dot_acc_sat(as_##A(a), as_##B(b), sum); }
DOTS(uint, uchar4, uchar4, uu) DOTS(int, char4, char4, ss) DOTS(int, uchar4, char4, us) DOTS(int, char4, uchar4, su)
