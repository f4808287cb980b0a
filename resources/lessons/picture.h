// What a lesson's program may include: a gray picture in the manner of cv::Mat, and its files.
#include <stdio.h>
#include <stdlib.h>

typedef unsigned char uchar;

struct Mat {
    int rows, cols;
    int step;  // Bytes from one row to the next: more than cols, as in a part of a larger picture.
    uchar* data;
};

inline Mat zeros(int rows, int cols) {
    const int step = cols + 32;
    return {rows, cols, step, static_cast<uchar*>(calloc(rows, step))};
}

inline Mat imread(const char* name) {
    FILE* file = fopen(name, "rb");
    int rows = 0, cols = 0;
    if (!file || fscanf(file, "P5 %d %d 255%*c", &cols, &rows) != 2) exit(2);
    const Mat picture = zeros(rows, cols);
    for (int y = 0; y < rows; ++y)
        if (fread(picture.data + y * picture.step, cols, 1, file) != 1) exit(2);
    fclose(file);
    return picture;
}

inline void imwrite(const char* name, const Mat& picture) {
    FILE* file = fopen(name, "wb");
    if (!file) exit(2);
    fprintf(file, "P5\n%d %d\n255\n", picture.cols, picture.rows);
    for (int y = 0; y < picture.rows; ++y) fwrite(picture.data + y * picture.step, picture.cols, 1, file);
    fclose(file);
}
