#include "reference/reference.hpp"

#include <span>

#include "filter/bands.hpp"
#include "filter/pixels.hpp"
#include "reference/sums.hpp"
#include "reference/weighted.hpp"

namespace passlens {
namespace {

/// A true division: a product with the reciprocal misses ties.
void divide_and_bias(cv::Mat& sums, const Pass& pass) {
    const double divisor = pass.pair ? std::abs(pass.divisor) : pass.divisor;
    const double bias = pass.bias;
    for (int y = 0; y < sums.rows; ++y)
        for (double& sum : std::span(sums.ptr<double>(y), sums.cols * sums.channels())) sum = sum / divisor + bias;
}

}  // namespace

void round_to_depth(const cv::Mat& values, cv::Mat result) {
    // OpenCV saturates through a 32-bit integer, where a huge value becomes the lowest one.
    const cv::Mat bounded = result.depth() == CV_32F ? values : cv::Mat(cv::min(values.reshape(1), 1e9));
    bounded.reshape(result.channels()).convertTo(result, result.depth());
}

void copy_unfiltered(const cv::Mat& input, const Pass& pass, cv::Mat& output) {
    if (pass.keeps_alpha(input.channels())) {
        const int alpha_to_alpha[] = {input.channels() - 1, input.channels() - 1};
        cv::mixChannels(&input, 1, &output, 1, alpha_to_alpha, 1);
    }
    if (pass.border != Border::keep) return;
    const cv::Rect inside(pass.anchor, input.size() - cv::Size(pass.mask.width - 1, pass.mask.height - 1));
    if (inside.empty()) return input.copyTo(output);
    for (const cv::Rect& side :
         {cv::Rect(0, 0, input.cols, inside.y), cv::Rect(0, inside.br().y, input.cols, input.rows - inside.br().y),
          cv::Rect(0, 0, inside.x, input.rows), cv::Rect(inside.br().x, 0, input.cols - inside.br().x, input.rows)})
        if (!side.empty()) input(side).copyTo(output(side));
}

cv::Mat reference_pass(const cv::Mat& image, const Pass& pass, const Control& control) {
    cv::Mat result(image.size(), image.type());
    if (pass.pair || pass.weighs_colours())
        for (const Band& band : bands_of(image, pass))
            round_to_depth(band.own_rows(unrounded_pass(band.cut_from(image), pass, control)),
                           result.rowRange(band.rows));
    else
        for_window_sums(image, pass, control, [&](cv::Range rows, cv::Mat& sums) {
            divide_and_bias(sums, pass);
            round_to_depth(sums, result.rowRange(rows));
        });
    copy_unfiltered(image, pass, result);
    return result;
}

cv::Mat unrounded_pass(const cv::Mat& image, const Pass& pass, const Control& control) {
    if (pass.weighs_colours()) {
        const cv::Mat seen = premultiplied(image);
        std::vector<cv::Mat> results;
        for (const Pass& plain : Weighing(pass).passes) results.push_back(unrounded_pass(seen, plain, control));
        return weighted_values(image, pass, results);
    }
    cv::Mat values = window_sums(image, pass, control);
    if (pass.pair) {
        Pass second = pass;
        second.mask = *pass.pair;
        cv::magnitude(values, window_sums(image, second, control), values);
    }
    divide_and_bias(values, pass);
    return values;
}

cv::Mat reference_result(const cv::Mat& image, const Chain& chain, const Control& control) {
    cv::Mat frame = image;
    for (int index = 1; index <= chain.last_frame(); ++index) {
        frame = reference_pass(frame, chain.span_making(index).pass, control);
        control.reached(index);
    }
    return frame;
}

}  // namespace passlens
