typedef unsigned char uchar;

// A block a row, a thread a column.
__global__ void copy(cudaTextureObject_t tex,
                     uchar* out, int w, int h) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int row = i / w, col = i % w;
  if (row >= h) return;
  out[row * w + col] =
    tex2D<uchar>(tex, col, row);
}
