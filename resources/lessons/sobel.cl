// Coordinates count pixels, from their centres.
#define AT(i, j) read_imagef(in, s, \
  (float2)(x + (i) + 0.5f, y + (j) + 0.5f)).x

kernel void sobel(read_only image2d_t in,
                  write_only image2d_t out,
                  sampler_t s) {
  int x = get_global_id(0);
  int y = get_global_id(1);
  float gx = 0, gy = 0;
  for (int k = -1; k <= 1; ++k) {
    float weight = k == 0 ? 2 : 1;
    gx += weight * (AT(1, k) - AT(-1, k));
    gy += weight * (AT(k, 1) - AT(k, -1));
  }
  write_imagef(out, (int2)(x, y),
               (float4)(hypot(gx, gy)));
}
