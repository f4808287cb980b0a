#pragma once

#include <string>
#include <vector>

#include <opencv2/core.hpp>

// Videos as the ffmpeg and ffprobe commands make and see them.
namespace passlens {

/// The standard output of a command line, which must succeed.
std::string shell(const std::string& command);

/// Returns the path.
std::string make_clip(const std::string& path, const std::string& arguments);

/// Values with commas between them, a line for each stream or frame.
std::string probe(const std::string& path, const std::string& entries, const std::string& stream = "v:0");
std::vector<double> frame_times(const std::string& path);

/// The first frame, upright and then filtered. `type` is OpenCV's for the pixel format.
cv::Mat ffmpeg_frame(const std::string& path, const std::string& pixel_format = "rgb24",
                     const std::string& filter = "null", int type = CV_8UC3);

}  // namespace passlens
