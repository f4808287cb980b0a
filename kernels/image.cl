// Image object: as direct, but reads go through the texture cache, which is built for 2D neighbourhoods.
// Cost a sample: one texture fetch for each tap.
//
// A texel is one sample, since OpenCL has no three-channel format for these depths. So the sampler supplies only the
// zero border, for which the border rules ask with position -1.

constant sampler_t zero_outside = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

#ifdef SAMPLE_MAX
#define FETCH(x, y) read_imageui(in, zero_outside, (int2)(x, y)).s0
#define PUT(x, y, value) write_imageui(out, (int2)(x, y), (uint4)(value))
#else
#define FETCH(x, y) read_imagef(in, zero_outside, (int2)(x, y)).s0
#define PUT(x, y, value) write_imagef(out, (int2)(x, y), (float4)(value))
#endif

kernel void image(read_only image2d_t in, write_only image2d_t out, WEIGHTS const float* weights, Pass p) {
    const int x = get_global_id(0), y = p.first_row + get_global_id(1);
    if (x >= ROW_SAMPLES || y >= p.end_row) return;
    float total = 0.0f;
#define FROM_IMAGE(column, row) FETCH(source_sample(column, p), source_row(row, p))
    SUM_WINDOW(total, x, y, FROM_IMAGE)
    PUT(x, y, IS_KEPT(x, y) ? FETCH(x, y) : sample_of(total, p));
}
