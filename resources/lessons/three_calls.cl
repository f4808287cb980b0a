void blur(global uchar* in, global uchar* out,
          int w, int h) {
  int x = get_global_id(0);
  int y = get_global_id(1);
  if (x >= w || y >= h) return;
  int sum = 0;
  for (int j = -1; j <= 1; ++j)
    for (int i = -1; i <= 1; ++i)
      sum += in[clamp(y + j, 0, h - 1) * w +
                clamp(x + i, 0, w - 1)];
  out[y * w + x] = (sum + 4) / 9;
}

kernel void run(global uchar* a,
                global uchar* b, int w, int h) {
  blur(a, b, w, h);
  blur(b, a, w, h);
  blur(a, b, w, h);
}
