// Only where the whole mask fits.
kernel void blur(global const uchar* in,
                 global uchar* out,
                 constant float* mask,
                 int w, int h) {
  int x = get_global_id(0);
  int y = get_global_id(1);
  if (x < R || x >= w - R) return;
  if (y < R || y >= h - R) return;
  float sum = 0;
  for (int j = -R; j <= R; ++j)
    for (int i = -R; i <= R; ++i)
      sum += *mask++ * in[(y + j) * w + x + i];
  out[y * w + x] = convert_uchar_sat_rte(sum);
}
