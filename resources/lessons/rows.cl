// RGBA: four bytes a pixel. The pitches count
// bytes. The outer ring is not written.
kernel void blur(global const uchar* in,
                 int in_pitch,
                 global uchar* out,
                 int out_pitch,
                 constant float* mask,
                 int w, int h) {
  int x = get_global_id(0);
  int y = get_global_id(1);
  if (x < R || x >= w - R) return;
  if (y < R || y >= h - R) return;
  float4 sum = 0;
  for (int j = -R; j <= R; ++j)
    for (int i = -R; i <= R; ++i)
      sum += *mask++ * convert_float4(vload4(
        x + i, in + (y + j) * in_pitch));
  vstore4(convert_uchar4_sat_rte(sum), x,
          out + y * out_pitch);
}
