#define AT(i, j) read_imagef(in, s, \
  (float2)(x + (i) + 0.5f, y + (j) + 0.5f))

kernel void gaussian(read_only image2d_t in,
                     write_only image2d_t out,
                     sampler_t s,
                     constant float* mask) {
  int x = get_global_id(0);
  int y = get_global_id(1);
  float4 sum = 0;
  for (int j = -RADIUS; j <= RADIUS; ++j)
    for (int i = -RADIUS; i <= RADIUS; ++i)
      sum += *mask++ * AT(i, j);
  sum.w = AT(0, 0).w;
  write_imagef(out, (int2)(x, y), sum);
}
