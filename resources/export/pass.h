// One pass: out = sum(weight * window) / divisor + bias. In the common ground of C++, CUDA and OpenCL C.
#ifndef PASS_H
#define PASS_H

#ifndef __OPENCL_VERSION__
#include <math.h>
#endif
#ifdef __CUDACC__
#define HELPER static inline __host__ __device__
#else
#define HELPER static inline
#endif

enum { REPLICATE, REFLECT, REFLECT101, WRAP, ZERO, KEEP };

typedef struct {
    int width, height, anchor_x, anchor_y;
    int masks;  // 2 for the magnitude of two sums
    int border, filters_alpha;
    float divisor, bias;
} Pass;

typedef struct {
    int width, height, channels;
    float white;  // 255 or 65535, or 0 for floats, which neither round nor saturate
} Shape;

// The position inside the image that stands in for `at`, or -1 for a zero.
#ifdef _OPENACC
#pragma acc routine seq
#endif
HELPER int stand_in(int at, int length, int border) {
    while (at < 0 || at >= length) {
        if (border == ZERO) return -1;
        if (border == REPLICATE || border == KEEP || length == 1) return at < 0 ? 0 : length - 1;
        if (border == WRAP) at += at < 0 ? length : -length;
        if (border == REFLECT) at = at < 0 ? -1 - at : 2 * length - 1 - at;
        if (border == REFLECT101) at = at < 0 ? -at : 2 * length - 2 - at;
    }
    return at;
}

// Whether a sample keeps its value: alpha, and the ring of the border KEEP.
#ifdef _OPENACC
#pragma acc routine seq
#endif
HELPER int is_kept(int x, int y, int channel, Pass pass, Shape shape) {
    const int left = x - pass.anchor_x, top = y - pass.anchor_y;
    if (!pass.filters_alpha && shape.channels % 2 == 0 && channel == shape.channels - 1) return 1;
    return pass.border == KEEP && (left < 0 || top < 0 || left + pass.width > shape.width || top + pass.height > shape.height);
}

// From the sums to a value that is rounded, but not yet saturated.
#ifdef _OPENACC
#pragma acc routine seq
#endif
HELPER float finish(float sum, float second_sum, Pass pass, Shape shape) {
    if (pass.masks == 2) sum = sqrt(sum * sum + second_sum * second_sum);
    float quotient = sum / pass.divisor;
    if (shape.white == 0) return quotient + pass.bias;
    // A device's division may be a little off, which would tip ties. Its remainder puts that right.
    quotient += fma(-quotient, pass.divisor, sum) / pass.divisor;
    // Near 1.5 * 2^23 floats are whole, so this sum rounds half to even, once. Do not build with -ffast-math.
    const float whole_bias = trunc(pass.bias), rounder = 12582912.0f;
    return (quotient + (pass.bias - whole_bias)) + (rounder + whole_bias) - rounder;
}

#ifdef _OPENACC
#pragma acc routine seq
#endif
HELPER float saturated(float value, Shape shape) {
    return shape.white == 0 ? value : value < 0 ? 0 : value > shape.white ? shape.white : value;
}

#endif
