// The filter with OpenACC. The pixels go to the device once, and stay there for all passes.
#include <iostream>

#include "stages.hpp"

// `step` counts samples from one row to the next, which may be more than a row holds. Returns the pixels clipped.
template <typename Sample>
static long run_pass(const Sample* in, Sample* out, size_t step, const Stage* list, int count, int index, Shape shape) {
    const size_t size = step * shape.height;
    long clipped = 0;
#pragma acc parallel loop collapse(2) present(in[0 : size], out[0 : size], list[0 : count]) copy(clipped)
    for (int y = 0; y < shape.height; ++y)
        for (int x = 0; x < shape.width; ++x) {
            const Pass pass = list[index].pass;
            const float* weights = list[index].weights;
            bool clips = false;
            for (int channel = 0; channel < shape.channels; ++channel) {
                Sums sums = {};
                for (int j = 0; j < pass.height; ++j)
                    for (int i = 0; i < pass.width; ++i) {
                        const int column = stand_in(x + i - pass.anchor_x, shape.width, pass.border);
                        const int row = stand_in(y + j - pass.anchor_y, shape.height, pass.border);
                        const size_t pixel = row * step + column * shape.channels;
                        const float value = column < 0 || row < 0 ? 0 : in[pixel + channel];
                        const float alpha = column < 0 || row < 0 ? 0 : in[pixel + shape.channels - 1];
                        for (int mask = 0; mask < pass.masks; ++mask)
                            add_tap(&sums, mask, weights[(mask * pass.height + j) * pass.width + i], value, alpha, pass,
                                    shape);
                    }
                const size_t pixel = y * step + x * shape.channels, at = pixel + channel;
                const float value = is_kept(x, y, channel, in[pixel + shape.channels - 1], pass, shape)
                                        ? in[at]
                                        : finish(&sums, in[at], pass, shape);
                out[at] = Sample(saturated(value, shape));
                clips = clips || (shape.white > 0 && value != saturated(value, shape));
            }
            if (clips) {
                // Every pixel adds to the one total, so a plain ++ would lose counts.
#pragma acc atomic update
                ++clipped;
            }
        }
    return clipped;
}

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
    for (int index = 0; index < count; ++index)
        for (int pass = 0; pass < list[index].passes; ++pass) {
            clipped += run_pass(from, to, step, list, count, index, shape);
            std::swap(from, to);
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
