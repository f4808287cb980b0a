// The built-in functions that belong to the replay, and those that libclc lacks. Compiled at build time.

#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#define HOOK
#define wide ulong
#include "hooks.h"

#define FUNCTION __attribute__((overloadable))
// OpenCL C cannot cast its opaque types. Any function of this name becomes a plain conversion.
#define CAST(to, from) FUNCTION to __replay_cast(from);
CAST(ulong, sampler_t)
CAST(ulong, event_t)
CAST(event_t, ulong)

FUNCTION size_t get_group_id(uint d) { return __replay_query(__GROUP_ID, d); }
FUNCTION size_t get_local_id(uint d) { return __replay_query(__LOCAL_ID, d); }
FUNCTION size_t get_global_id(uint d) { return __replay_query(__GLOBAL_ID, d); }
FUNCTION size_t get_local_size(uint d) { return __replay_query(__LOCAL_SIZE, d); }
FUNCTION size_t get_num_groups(uint d) { return __replay_query(__GROUP_COUNT, d); }
FUNCTION size_t get_global_size(uint d) { return __replay_query(__GLOBAL_SIZE, d); }
FUNCTION size_t get_global_offset(uint d) { return __replay_query(__GLOBAL_OFFSET, d); }
FUNCTION uint get_work_dim(void) { return __replay_query(__WORK_DIM, 0); }

FUNCTION void barrier(cl_mem_fence_flags fences) { __replay_barrier(fences); }
// A fence orders one work-item's own accesses, which the replay never reorders.
FUNCTION void mem_fence(cl_mem_fence_flags fences) {}
FUNCTION void read_mem_fence(cl_mem_fence_flags fences) {}
FUNCTION void write_mem_fence(cl_mem_fence_flags fences) {}

#define VECTORS(DEFINE, T) DEFINE(T##2) DEFINE(T##3) DEFINE(T##4) DEFINE(T##8) DEFINE(T##16)
#define WIDTHS(DEFINE, T) DEFINE(T) VECTORS(DEFINE, T)
#define INTEGERS(DEFINE)                                                                       \
    WIDTHS(DEFINE, char) WIDTHS(DEFINE, uchar) WIDTHS(DEFINE, short) WIDTHS(DEFINE, ushort)    \
    WIDTHS(DEFINE, int) WIDTHS(DEFINE, uint) WIDTHS(DEFINE, long) WIDTHS(DEFINE, ulong)

#define COPY(T, to_stride, from_stride) \
    __replay_cast(__replay_copy((ulong)to, (ulong)from, sizeof(T), count, to_stride, from_stride, __replay_cast(event)))
#define COPIES(T)                                                                                                    \
    FUNCTION event_t async_work_group_copy(local T* to, global const T* from, size_t count, event_t event) {         \
        return COPY(T, 1, 1);                                                                                        \
    }                                                                                                                \
    FUNCTION event_t async_work_group_copy(global T* to, local const T* from, size_t count, event_t event) {         \
        return COPY(T, 1, 1);                                                                                        \
    }                                                                                                                \
    FUNCTION event_t async_work_group_strided_copy(local T* to, global const T* from, size_t count, size_t stride, event_t event) { \
        return COPY(T, 1, stride);                                                                                   \
    }                                                                                                                \
    FUNCTION event_t async_work_group_strided_copy(global T* to, local const T* from, size_t count, size_t stride, event_t event) { \
        return COPY(T, stride, 1);                                                                                   \
    }                                                                                                                \
    FUNCTION void prefetch(global const T* from, size_t count) {}
INTEGERS(COPIES)
WIDTHS(COPIES, float)
WIDTHS(COPIES, double)

FUNCTION void wait_group_events(int count, event_t* events) {
    for (int i = 0; i < count; ++i) __replay_wait(__replay_cast(events[i]));
}

#define MAD_HI(T) FUNCTION T mad_hi(T a, T b, T c) { return mul_hi(a, b) + c; }
INTEGERS(MAD_HI)
#define SMOOTHSTEP(T)                                          \
    FUNCTION T smoothstep(double low, double high, T x) {      \
        const T t = clamp((x - low) / (high - low), 0.0, 1.0); \
        return t * t * (3 - 2 * t);                            \
    }
VECTORS(SMOOTHSTEP, double)

#define ATOM(name, builtin, P, T) FUNCTION T name(P T* at, T value) { return builtin(at, value); }
#define EXTREME(name, pick, P, T)                                                                    \
    FUNCTION T name(P T* at, T value) {                                                              \
        for (T old = 0, seen;; old = seen)                                                           \
            if ((seen = __sync_val_compare_and_swap(at, old, pick(old, value))) == old) return old;  \
    }
#define ATOMS(P, T)                                                                          \
    ATOM(atom_add, __sync_fetch_and_add, P, T) ATOM(atom_sub, __sync_fetch_and_sub, P, T)    \
    ATOM(atom_and, __sync_fetch_and_and, P, T) ATOM(atom_or, __sync_fetch_and_or, P, T)      \
    ATOM(atom_xor, __sync_fetch_and_xor, P, T) ATOM(atom_xchg, __sync_swap, P, T)            \
    EXTREME(atom_min, min, P, T) EXTREME(atom_max, max, P, T)                                \
    FUNCTION T atom_inc(P T* at) { return atom_add(at, (T)1); }                              \
    FUNCTION T atom_dec(P T* at) { return atom_sub(at, (T)1); }                              \
    FUNCTION T atom_cmpxchg(P T* at, T old, T value) { return __sync_val_compare_and_swap(at, old, value); }
ATOMS(volatile global, long)
ATOMS(volatile global, ulong)
ATOMS(volatile local, long)
ATOMS(volatile local, ulong)

#define INFO(what) __replay_image_info(__replay_cast(image), what)
#define TEXEL (uint4)(__replay_texel(0), __replay_texel(1), __replay_texel(2), __replay_texel(3))
#define READ_AS(name, T, as, I, sampler, AT, ...)                      \
    FUNCTION T name(read_only I image, __VA_ARGS__) {                  \
        __replay_read_image(__replay_cast(image), sampler, AT, as);    \
        return as_##T(TEXEL);                                          \
    }
#define WRITE(name, T, I, N)                                                                        \
    FUNCTION void name(write_only I image, int##N at, T value) {                                    \
        __replay_write_image(__replay_cast(image), AT_##N, value.x, value.y, value.z, value.w);     \
    }
#define AT_ at, 0, 0
#define AT_2 at.x, at.y, 0
#define AT_4 at.x, at.y, at.z
#define READS_AT(I, sampler, N, ...)                                    \
    READ_AS(read_imagef, float4, __AS_FLOAT, I, sampler, AT_##N, __VA_ARGS__)  \
    READ_AS(read_imagei, int4, __AS_INTEGER, I, sampler, AT_##N, __VA_ARGS__)  \
    READ_AS(read_imageui, uint4, __AS_INTEGER, I, sampler, AT_##N, __VA_ARGS__)
#define QUERIES(I)                                                                         \
    CAST(ulong, I)                                                                         \
    FUNCTION int get_image_width(I image) { return INFO(__IMAGE_WIDTH); }                  \
    FUNCTION int get_image_height(I image) { return INFO(__IMAGE_HEIGHT); }                \
    FUNCTION int get_image_depth(I image) { return INFO(__IMAGE_LAYERS); }                 \
    FUNCTION size_t get_image_array_size(I image) { return INFO(__IMAGE_LAYERS); }         \
    FUNCTION int get_image_channel_data_type(I image) { return INFO(__IMAGE_CHANNEL_TYPE); } \
    FUNCTION int get_image_channel_order(I image) { return INFO(__IMAGE_CHANNEL_ORDER); }
#define IMAGE(I, N)                                                                        \
    QUERIES(read_only I) QUERIES(write_only I)                                             \
    READS_AT(I, CLK_ADDRESS_NONE, N, int##N at)                                            \
    READS_AT(I, __replay_cast(sampler), N, sampler_t sampler, int##N at)                   \
    READS_AT(I, __replay_cast(sampler), N, sampler_t sampler, float##N at)                 \
    WRITE(write_imagef, float4, I, N) WRITE(write_imagei, int4, I, N) WRITE(write_imageui, uint4, I, N)
IMAGE(image1d_t, )
IMAGE(image1d_buffer_t, )
IMAGE(image1d_array_t, 2)
IMAGE(image2d_t, 2)
IMAGE(image2d_array_t, 4)
IMAGE(image3d_t, 4)

#define DIMENSIONS(access)                                                                                          \
    FUNCTION int2 get_image_dim(access image2d_t image) { return (int2)(INFO(__IMAGE_WIDTH), INFO(__IMAGE_HEIGHT)); } \
    FUNCTION int2 get_image_dim(access image2d_array_t image) { return (int2)(INFO(__IMAGE_WIDTH), INFO(__IMAGE_HEIGHT)); } \
    FUNCTION int4 get_image_dim(access image3d_t image) {                                                           \
        return (int4)(INFO(__IMAGE_WIDTH), INFO(__IMAGE_HEIGHT), INFO(__IMAGE_LAYERS), 0);                          \
    }
DIMENSIONS(read_only)
DIMENSIONS(write_only)
