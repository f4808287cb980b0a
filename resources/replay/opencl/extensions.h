// Declares the functions of extensions that Clang's own table lacks. Kernels see it, so its names are reserved ones.

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define __FUNCTION __attribute__((overloadable, convergent))
#define __WIDTHS(DECLARE, T, ...)                                                                  \
    DECLARE(T, , __VA_ARGS__) DECLARE(T, 2, __VA_ARGS__) DECLARE(T, 3, __VA_ARGS__)                \
    DECLARE(T, 4, __VA_ARGS__) DECLARE(T, 8, __VA_ARGS__) DECLARE(T, 16, __VA_ARGS__)
#define __INTEGERS(DECLARE) \
    DECLARE(char) DECLARE(uchar) DECLARE(short) DECLARE(ushort) DECLARE(int) DECLARE(uint) DECLARE(long) DECLARE(ulong)
#define __NUMBERS(DECLARE) __INTEGERS(DECLARE) DECLARE(half) DECLARE(float) DECLARE(double)
#define __COLLECTIVES(T, prefix, suffix)                                                           \
    __FUNCTION T prefix##reduce_##suffix(T);                                                       \
    __FUNCTION T prefix##scan_inclusive_##suffix(T);                                               \
    __FUNCTION T prefix##scan_exclusive_##suffix(T);

#define __SHUFFLES_OF(T, N, ...)                                                                   \
    __FUNCTION T##N intel_sub_group_shuffle(T##N, uint);                                           \
    __FUNCTION T##N intel_sub_group_shuffle_xor(T##N, uint);                                       \
    __FUNCTION T##N intel_sub_group_broadcast(T##N, uint);                                         \
    __FUNCTION T##N intel_sub_group_shuffle_down(T##N, T##N, uint);                                \
    __FUNCTION T##N intel_sub_group_shuffle_up(T##N, T##N, uint);
#define __SHUFFLES(T) __WIDTHS(__SHUFFLES_OF, T, )
__NUMBERS(__SHUFFLES)
#define __SUMS(T) \
    __COLLECTIVES(T, intel_sub_group_, add) __COLLECTIVES(T, intel_sub_group_, min) __COLLECTIVES(T, intel_sub_group_, max)
__INTEGERS(__SUMS)

#define __BLOCKS(T, N, suffix)                                                                     \
    __FUNCTION T##N intel_sub_group_block_read##suffix##N(const global T*);                        \
    __FUNCTION T##N intel_sub_group_block_read##suffix##N(const local T*);                         \
    __FUNCTION T##N intel_sub_group_block_read##suffix##N(read_only image2d_t, int2);              \
    __FUNCTION void intel_sub_group_block_write##suffix##N(global T*, T##N);                       \
    __FUNCTION void intel_sub_group_block_write##suffix##N(local T*, T##N);                        \
    __FUNCTION void intel_sub_group_block_write##suffix##N(write_only image2d_t, int2, T##N);
__WIDTHS(__BLOCKS, uint, ) __WIDTHS(__BLOCKS, uint, _ui) __WIDTHS(__BLOCKS, ushort, _us)
__WIDTHS(__BLOCKS, uchar, _uc) __WIDTHS(__BLOCKS, ulong, _ul)

#define __PRODUCTS(T) __COLLECTIVES(T, work_group_, mul)
__NUMBERS(__PRODUCTS)
#define __BITWISE(T) __COLLECTIVES(T, work_group_, and) __COLLECTIVES(T, work_group_, or) __COLLECTIVES(T, work_group_, xor)
__INTEGERS(__BITWISE)
__COLLECTIVES(int, work_group_, logical_and) __COLLECTIVES(int, work_group_, logical_or) __COLLECTIVES(int, work_group_, logical_xor)

#pragma OPENCL EXTENSION cl_khr_fp16 : disable
