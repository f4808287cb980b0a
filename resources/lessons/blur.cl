// One pass. R is the mask's radius.
kernel void blur(global const uchar* in,
                 global uchar* out,
                 constant float* mask,
                 int w, int h) {
  int x = get_global_id(0);
  int y = get_global_id(1);
  if (x >= w || y >= h) return;
  float sum = 0;
  for (int j = -R; j <= R; ++j)
    for (int i = -R; i <= R; ++i) {
      int u = clamp(x + i, 0, w - 1);
      int v = clamp(y + j, 0, h - 1);
      sum += *mask++ * in[v * w + u];
    }
  out[y * w + x] = convert_uchar_sat_rte(sum);
}
