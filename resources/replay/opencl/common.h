// What the built-in functions' files share. They are compiled as OpenCL C 2.0, whose generic pointers are spelled in a
// symbol as 1.2's private ones are, so one definition serves both.

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define HOOK
#define wide ulong
#include "../hooks.h"

#define FUNCTION __attribute__((overloadable))
#define HELPER static inline __attribute__((overloadable, always_inline))

// These mirror the first of OpenClRule.
enum {
    CROSSED_BOUNDS, CROSSED_EDGES, MIX_OUTSIDE, OVER_24_BITS, ARGUMENT_TOO_LARGE, BITS_OUTSIDE, WRONG_SPACE, PRIVATE_ATOMIC,
    WRONG_FAILURE_ORDER, WRONG_FENCE_FLAGS, ITEM_SCOPE, NO_SUCH_SOURCE, WRONG_CLUSTER, EMPTY_BALLOT,
    UNEVEN_ARGUMENT, MISALIGNED_BLOCK, PARTIAL_BLOCK, ZERO_STRIDE
};
#define REQUIRE(holds, rule, first, second) \
    if (__builtin_expect(!(holds), 0)) __replay_breach(rule, 0, first, second, 0)

// Each calls DEFINE(T, N, ...) for the types T##N.
#define VECTORS(DEFINE, T, ...)                                                              \
    DEFINE(T, 2, __VA_ARGS__) DEFINE(T, 3, __VA_ARGS__) DEFINE(T, 4, __VA_ARGS__)            \
    DEFINE(T, 8, __VA_ARGS__) DEFINE(T, 16, __VA_ARGS__)
#define SCALAR(DEFINE, T, ...) DEFINE(T, , __VA_ARGS__)
#define WIDTHS(DEFINE, T, ...) SCALAR(DEFINE, T, __VA_ARGS__) VECTORS(DEFINE, T, __VA_ARGS__)
// SHAPES is one of those three.
#define INTEGERS(SHAPES, DEFINE, ...)                                                                           \
    SHAPES(DEFINE, char, __VA_ARGS__) SHAPES(DEFINE, uchar, __VA_ARGS__) SHAPES(DEFINE, short, __VA_ARGS__)     \
    SHAPES(DEFINE, ushort, __VA_ARGS__) SHAPES(DEFINE, int, __VA_ARGS__) SHAPES(DEFINE, uint, __VA_ARGS__)      \
    SHAPES(DEFINE, long, __VA_ARGS__) SHAPES(DEFINE, ulong, __VA_ARGS__)
#define REALS(SHAPES, DEFINE, ...) SHAPES(DEFINE, float, __VA_ARGS__) SHAPES(DEFINE, double, __VA_ARGS__)
#define NUMBERS(SHAPES, DEFINE, ...) \
    INTEGERS(SHAPES, DEFINE, __VA_ARGS__) REALS(SHAPES, DEFINE, __VA_ARGS__) SHAPES(DEFINE, half, __VA_ARGS__)

// Returns the vector T##N whose lane `i` is `lane`.
#define BY_LANE(T, N, lane)                       \
    T##N lanes = 0;                               \
    for (int i = 0; i < N; ++i) lanes[i] = lane;  \
    return lanes;

// Whether a comparison holds, in any lane.
HELPER bool anywhere(int holds) { return holds; }
#define ANYWHERE(T, N, ...) HELPER bool anywhere(T##N holds) { return __builtin_reduce_or(holds) != 0; }
VECTORS(ANYWHERE, char) VECTORS(ANYWHERE, short) VECTORS(ANYWHERE, int) VECTORS(ANYWHERE, long)

// How hooks take a number: `code_T` names its type, `bits_of` packs it, and `T_of` unpacks it.
#define PACKED(T, U, code)                                     \
    enum { code_##T = code };                                  \
    HELPER wide bits_of(T value) { return as_##U(value); }     \
    HELPER T T##_of(wide bits) { return as_##T((U)bits); }
PACKED(char, uchar, __I8) PACKED(uchar, uchar, __U8) PACKED(short, ushort, __I16) PACKED(ushort, ushort, __U16)
PACKED(int, uint, __I32) PACKED(uint, uint, __U32) PACKED(long, ulong, __I64) PACKED(ulong, ulong, __U64)
PACKED(half, ushort, __F16) PACKED(float, uint, __F32) PACKED(double, ulong, __F64)

// OpenCL C cannot cast its opaque types. Any function of this name becomes a plain conversion.
#define CAST(to, from) FUNCTION to __replay_cast(from);

// Asks without making the kernel count as one of that many dimensions, for a guess at its launch.
#define ALONG(what, dimension) __replay_query(__IN_PASSING + what, dimension)
HELPER size_t linear_of(size_t x, size_t y, size_t z) { return (z * ALONG(__LOCAL_SIZE, 1) + y) * ALONG(__LOCAL_SIZE, 0) + x; }
HELPER size_t local_linear_id(void) { return linear_of(ALONG(__LOCAL_ID, 0), ALONG(__LOCAL_ID, 1), ALONG(__LOCAL_ID, 2)); }

HELPER int scope_of(memory_scope scope) {
    return scope == memory_scope_work_item    ? __ITEM_SCOPE
           : scope == memory_scope_sub_group  ? __WARP_SCOPE
           : scope == memory_scope_work_group ? __GROUP_SCOPE
                                              : __DEVICE_SCOPE;
}

// For each fence or barrier. To the search for races, images are global memory.
HELPER uint fences_of(cl_mem_fence_flags flags) {
    if (flags & CLK_IMAGE_MEM_FENCE) __replay_fence_images();
    return flags | (flags & CLK_IMAGE_MEM_FENCE) >> 1;
}
