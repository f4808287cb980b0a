// The filter with OpenACC. The pixels go to the device once, and stay there for all passes.
#include <iostream>

#include "direct.hpp"
#include "separable.hpp"
#include "tiled.hpp"

template <typename Sample>
static cv::Mat filter_as(const cv::Mat& image, Shape shape) {
    // A cv::Mat is only a header. It is the pixels behind its pointer that the device needs, `step` for each row.
    cv::Mat frames[2] = {image.clone(), cv::Mat(image.size(), image.type())};
    Sample *from = frames[0].ptr<Sample>(), *to = frames[1].ptr<Sample>();
    const size_t step = frames[0].step1(), size = step * image.rows;
#pragma acc enter data copyin(from[0 : size]) create(to[0 : size])

    // A copy of the list alone would hold the host's pointers. Copying each mask after it attaches the device's.
    std::vector<Stage> own = stages;
    Stage* list = own.data();
    const int count = int(own.size());
#pragma acc enter data copyin(list[0 : count])
    for (int index = 0; index < count; ++index) {
        Stage* stage = list + index;
        const int taps = stage->weight_count();
#pragma acc enter data copyin(stage->weights[0 : taps])
    }

    long clipped = 0;
    for (int index = 0; index < count; ++index) {
        const Method method = list[index].method_for(shape);
        // Only the device uses the sums of a separable pass, so they are never copied.
        const size_t sum_count = method == SEPARABLE ? image.total() * shape.channels : 0;
        std::vector<float> scratch(sum_count);
        float* row_sums = scratch.data();
#pragma acc enter data create(row_sums[0 : sum_count]) if (sum_count > 0)
        for (int pass = 0; pass < list[index].passes; ++pass) {
            clipped += method == SEPARABLE ? run_separable(from, row_sums, to, step, list[index], shape)
                       : method == TILED   ? run_tiled(from, to, step, list[index], shape)
                                           : run_direct(from, to, step, list, count, index, shape);
            std::swap(from, to);
        }
#pragma acc exit data delete (row_sums[0 : sum_count]) if (sum_count > 0)
    }
    std::cout << "Pixels clipped, over all passes: " << clipped << '\n';

    for (int index = 0; index < count; ++index) {
        Stage* stage = list + index;
        const int taps = stage->weight_count();
#pragma acc exit data delete (stage->weights[0 : taps])
    }
#pragma acc exit data delete (list[0 : count], to[0 : size])copyout(from[0 : size])
    return frames[from == frames[0].ptr<Sample>() ? 0 : 1];
}

cv::Mat filter(const cv::Mat& image, Shape shape) {
    if (image.depth() == CV_8U) return filter_as<unsigned char>(image, shape);
    return image.depth() == CV_16U ? filter_as<unsigned short>(image, shape) : filter_as<float>(image, shape);
}
