#pragma once

#include <opencv2/core.hpp>

#include "ffmpeg/output_file.hpp"

namespace passlens {

/// An encoder for frames like this one, with its format and colours set but not its times, and not opened. `source` is
/// the frame that it was made from, if any. Adds a note for each thing that the encoding does not hold.
AvCodec encoder_for(const cv::Mat& image, const AVFrame* source, const OutputFile& output,
                    std::vector<std::string>& notes);

}  // namespace passlens
