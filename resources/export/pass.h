// One pass: out = sum(weight * window) / divisor + bias. In the common ground of C++, CUDA and OpenCL C.
#ifndef PASS_H
#define PASS_H

#ifndef __OPENCL_VERSION__
#include <math.h>
#endif
#ifdef __CUDACC__
#define INLINE static inline __host__ __device__
#elif defined(_OPENACC)
#define INLINE _Pragma("acc routine seq") static inline
#else
#define INLINE static inline
#endif

#include "borders.h"

enum { KEEP_ALPHA, FILTER_ALPHA, WEIGHT_ALPHA };

// The side of a tiled kernel's groups, and the most floats that a tile with its halo may have: under 32 KB.
enum { TILE = 16, MAX_TILE_SIZE = 7936 };

typedef struct {
    int width, height, anchor_x, anchor_y;
    int masks;  // 2 for the magnitude of two sums
    int border, alpha;
    float divisor, bias;
} Pass;

typedef struct {
    int width, height, channels;
    float white;  // 255 or 65535, or 0 for floats, which neither round nor saturate
    int has_transparency;
} Shape;

// Where a sample is, if rows have no padding.
INLINE int index_of(int x, int y, int channel, Shape shape) {
    return (y * shape.width + x) * shape.channels + channel;
}

INLINE int weighs_colours(Pass pass, Shape shape) {
    return pass.alpha == WEIGHT_ALPHA && shape.has_transparency;
}

// Whether a sample keeps its value: alpha, a hidden colour if colours are weighted, and the ring of the border KEEP.
INLINE int is_kept(int x, int y, int channel, float alpha, Pass pass, Shape shape) {
    if (pass.alpha != FILTER_ALPHA && shape.channels % 2 == 0 && channel == shape.channels - 1) return 1;
    if (weighs_colours(pass, shape) && !(alpha > 0)) return 1;
    return pass.border == KEEP && (is_in_ring(x, shape.width, pass.anchor_x, pass.width) ||
                                   is_in_ring(y, shape.height, pass.anchor_y, pass.height));
}

// What one sample's window adds up to. Colours count by their opacity, which is 1 unless the pass weights them.
typedef struct {
    float colours[2], opacities[2], weights[2];  // for each mask: its weights times these
    float seen_colour, seen, all;                // the same for the weights' magnitudes
} Sums;

// `alpha` is the last sample of the pixel that `value` belongs to.
INLINE void add_tap(Sums* sums, int mask, float weight, float value, float alpha, Pass pass, Shape shape) {
    if (!weighs_colours(pass, shape)) {
        sums->colours[mask] += weight * value;
        return;
    }
    const float opacity = !(alpha > 0) ? 0 : shape.white > 0 ? alpha / shape.white : alpha;
    const float colour = opacity > 0 ? opacity * value : 0;
    sums->colours[mask] += weight * colour;
    sums->opacities[mask] += weight * opacity;
    sums->weights[mask] += weight;
    sums->seen_colour += fabs(weight) * colour;
    sums->seen += fabs(weight) * opacity;
    sums->all += fabs(weight);
}

// The mean of what can be seen, plus what the mask makes of the differences from it. `own` is the sample itself.
INLINE float sum_of(const Sums* sums, int mask, float own, Pass pass, Shape shape) {
    if (!weighs_colours(pass, shape)) return sums->colours[mask];
    if (!(sums->seen > sums->all * 0x1p-36f)) return own * sums->weights[mask];
    const float mean = sums->seen_colour / sums->seen, share = sums->all / sums->seen;
    return sums->colours[mask] * share + mean * (sums->weights[mask] - sums->opacities[mask] * share);
}

// From the sums to a value that is rounded, but not yet saturated.
INLINE float finish(const Sums* sums, float own, Pass pass, Shape shape) {
    float sum = sum_of(sums, 0, own, pass, shape);
    const float second_sum = sum_of(sums, 1, own, pass, shape);
    if (pass.masks == 2) sum = sqrt(sum * sum + second_sum * second_sum);
    float quotient = sum / pass.divisor;
    if (shape.white == 0) return quotient + pass.bias;
    // A device's division may be a little off, which would tip ties. Its remainder puts that right.
    quotient += fma(-quotient, pass.divisor, sum) / pass.divisor;
    // Near 1.5 * 2^23 floats are whole, so this sum rounds half to even, once. Do not build with -ffast-math.
    const float whole_bias = trunc(pass.bias), rounder = 12582912.0f;
    return (quotient + (pass.bias - whole_bias)) + (rounder + whole_bias) - rounder;
}

// The same for a kernel that makes its own sums, in a pass that weights no colours. A kept sample gives itself.
INLINE float plain_result(float sum, float second_sum, float own, int x, int y, int channel, Pass pass, Shape shape) {
    const Sums sums = {{sum, second_sum}};
    return is_kept(x, y, channel, 1, pass, shape) ? own : finish(&sums, own, pass, shape);
}

INLINE float saturated(float value, Shape shape) {
    return shape.white == 0 ? value : value < 0 ? 0 : value > shape.white ? shape.white : value;
}

#endif
