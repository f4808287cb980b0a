// Each item loads one cell. The inner 14x14
// items then read their neighbours' cells.
kernel void blur(global const uchar* in,
                 global uchar* out,
                 int w, int h) {
  local uchar tile[16][16];
  int i = get_local_id(0), j = get_local_id(1);
  int x = get_group_id(0) * 14 + i - 1;
  int y = get_group_id(1) * 14 + j - 1;
  tile[j][i] = in[clamp(y, 0, h - 1) * w +
                  clamp(x, 0, w - 1)];
  // The tile is loaded.
  if (i % 15 == 0 || j % 15 == 0) return;
  if (x >= w || y >= h) return;
  int sum = 0;
  for (int v = j - 1; v <= j + 1; ++v)
    for (int u = i - 1; u <= i + 1; ++u)
      sum += tile[v][u];
  out[y * w + x] = (sum + 4) / 9;
}
