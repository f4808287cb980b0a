#define SIDE (16 + 2 * HALO)
#define IN_TILE(i) clamp(i, 0, SIDE - 1)
// The group's items share out its whole tile.
#define FOR_EACH_CELL \
  for (int y = ly; y < SIDE; y += 16) \
    for (int x = lx; x < SIDE; x += 16)

uchar mean(local uchar t[][SIDE], int x, int y) {
  int sum = 0;
  for (int j = y - 1; j <= y + 1; ++j)
    for (int i = x - 1; i <= x + 1; ++i)
      sum += t[IN_TILE(j)][IN_TILE(i)];
  return (sum + 4) / 9;
}

kernel void run(global const uchar* in,
                global uchar* out, int w, int h) {
  local uchar t[2][SIDE][SIDE];
  int lx = get_local_id(0);
  int ly = get_local_id(1);
  int gx = get_global_id(0);
  int gy = get_global_id(1);
  int left = gx - lx - HALO + w;
  int top = gy - ly - HALO + h;
  FOR_EACH_CELL t[0][y][x] =
    in[(top + y) % h * w + (left + x) % w];
  for (int p = 1; p <= PASSES; ++p) {
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH_CELL t[p % 2][y][x] =
      mean(t[1 - p % 2], x, y);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (gx < w && gy < h) out[gy * w + gx] =
    t[PASSES % 2][HALO + ly][HALO + lx];
}
