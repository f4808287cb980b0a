#include "picture.h"
struct Row { int* w; };
int main(int, char** files) {
  Mat in = imread(files[1]);
  Mat out = zeros(in.rows, in.cols);
  uchar *a = in.data, *b = out.data;
  int s = in.step, n = in.rows * s;
  int w[3][3] = {{1,1,1}, {1,1,1}, {1,1,1}};
  Row mask[3] = {{w[0]}, {w[1]}, {w[2]}};
#pragma acc enter data copyin(mask)
  for (Row* r = mask; r < mask + 3; ++r) {
    // each row
  }
#pragma acc parallel loop present(mask) \
    copyin(a[0:n]) copy(b[0:n])
  for (int y = 0; y < in.rows; ++y)
    for (int x = 0; x < in.cols; ++x) {
      int sum = 4;
      for (int j = 0; j < 3; ++j)
        for (int i = 0; i < 3; ++i) {
          int v = y + j - 1, u = x + i - 1;
          if (v >= 0 && v < in.rows &&
              u >= 0 && u < in.cols)
            sum += mask[j].w[i] * a[v*s + u];
        }
      b[y * s + x] = sum / 9;
    }
  imwrite(files[2], out);
}
