typedef unsigned char uchar;

// Like a vector of vectors: a pointer a row.
struct Mask { const int* row[3]; };

__global__ void blur(const uchar* in, uchar* out,
                     Mask mask, int w, int h) {
  int x = blockIdx.x * 16 + threadIdx.x;
  int y = blockIdx.y * 16 + threadIdx.y;
  if (x >= w || y >= h) return;
  int sum = 0;
  for (int j = 0; j < 3; ++j)
    for (int i = 0; i < 3; ++i) {
      int u = min(max(x + i - 1, 0), w - 1);
      int v = min(max(y + j - 1, 0), h - 1);
      sum += mask.row[j][i] * in[v * w + u];
    }
  out[y * w + x] = (sum + 7) / 15;
}
