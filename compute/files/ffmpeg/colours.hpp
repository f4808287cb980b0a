#pragma once

#include <opencv2/core.hpp>

#include "ffmpeg/ffmpeg.hpp"

extern "C" {
#include <libswscale/swscale.h>
}

namespace passlens {

int bits_of(int pixel_format);
bool is_yuv(int pixel_format);
bool is_full_range(const AVFrame& frame);
/// The frame's own. For one that states none, FFmpeg's choice: BT.601.
AVColorSpace matrix_of(const AVFrame& frame);
/// Whether swscale has this matrix.
bool is_known_matrix(AVColorSpace matrix);

/// Between frames, by their own matrix and range, and images of 8 or 16 bits.
class ColourConverter {
public:
    cv::Mat image_of(const AVFrame& frame);
    /// Into the frame's buffers.
    void fill(AVFrame& frame, const cv::Mat& image);

private:
    void convert(const AVFrame& from, AVFrame& to);

    std::unique_ptr<SwsContext, decltype(&sws_freeContext)> scaler_{nullptr, sws_freeContext};
    std::vector<int> settings_;
};

}  // namespace passlens
