#include "picture.h"
int main(int, char** files) {
  Mat in = imread(files[1]);
  Mat out = zeros(in.rows, in.cols);
  uchar* to = out.data;
  int n = in.rows * in.step;
#pragma acc data copyin(in)
#pragma acc parallel loop \
    copyin(in.data[0:n]) copy(to[0:n])
  for (int y = 0; y < in.rows; ++y)
    for (int x = 0; x < in.cols; ++x) {
      int at = y * in.step + x;
      to[at] = 255 - in.data[at];
    }
  imwrite(files[2], out);
}
