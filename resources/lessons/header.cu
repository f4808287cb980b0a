typedef unsigned char uchar;

// All that a cv::Mat is, as far as we care.
struct Mat {
  int rows, cols, step;
  const uchar* data;
};

__global__ void copy(Mat in, uchar* out) {
  int x = blockIdx.x * 16 + threadIdx.x;
  int y = blockIdx.y * 16 + threadIdx.y;
  if (x >= in.cols || y >= in.rows) return;
  out[y * in.cols + x] =
    in.data[y * in.step + x];
}
