#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <opencv2/core.hpp>

// Video files go through FFmpeg, and cameras through OpenCV's videoio. They bring some 200 libraries, and so are a
// module, loaded on first use. Frames are upright images of 8 or 16 bits. Failures throw InputError.
namespace passlens {

class VideoReader {
public:
    virtual ~VideoReader() = default;
    /// Empty at the end.
    virtual cv::Mat next() = 0;
    /// How long the latest frame is shown.
    virtual double seconds_shown() const = 0;
    /// An estimate, for showing progress. 0 if it is not known, as for a camera.
    virtual int frame_count() const { return 0; }
    /// What the user should know of how the frames so far were read.
    virtual std::vector<std::string> notes() const { return {}; }
    /// Names what the file holds besides its frames.
    virtual std::vector<std::string> other_streams() const { return {}; }
};

class VideoEncoder {
public:
    virtual ~VideoEncoder() = default;
    /// Frames of any depth and channels, all of one size.
    virtual void add(const cv::Mat& frame) = 0;
    /// Returns a sentence for each thing that the format could not hold.
    virtual std::vector<std::string> finish() = 0;
};

struct VideoTarget {
    std::string name;
    std::string ending;
    std::function<void(std::string_view)> write;
    std::function<void(int64_t)> seek;
    double frames_a_second = 0;  ///< If there is no source.
    /// A file that has not been read yet. Each frame gets the time of its latest, and its other streams are kept.
    VideoReader* source = nullptr;
    bool replaces_source = false;  ///< Then a stream that cannot be kept is an error.
};

struct VideoModule {
    std::unique_ptr<VideoReader> (*open_file)(const std::string& path);
    /// Null if it cannot.
    std::unique_ptr<VideoReader> (*open_camera)(int index);
    std::unique_ptr<VideoEncoder> (*create)(const VideoTarget& target);
};

}  // namespace passlens
