#include <opencv2/core/utils/logger.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/videoio.hpp>

#include "files/video.hpp"

namespace passlens {
namespace {

constexpr double usual_frames_a_second = 25;

/// Failures are told by the caller, in one message.
void silence_libraries() {
    cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
    setenv("OPENCV_FFMPEG_LOGLEVEL", "-8", 0);
}

struct Capture : VideoReader {
    cv::VideoCapture capture;

    cv::Mat next() override {
        cv::Mat frame;
        if (capture.read(frame)) cv::cvtColor(frame, frame, cv::COLOR_BGR2RGB);
        return frame;
    }

    void rewind() override { capture.set(cv::CAP_PROP_POS_FRAMES, 0); }

    double frames_a_second() const override {
        const double stated = capture.get(cv::CAP_PROP_FPS);
        return stated > 0 && stated <= 1000 ? stated : usual_frames_a_second;
    }

    int frame_count() const override {
        return static_cast<int>(std::clamp(capture.get(cv::CAP_PROP_FRAME_COUNT), 0.0, 1e9));
    }
};

struct Encoder : VideoEncoder {
    cv::VideoWriter writer;

    void add(const cv::Mat& frame) override {
        cv::Mat bgr;
        cv::cvtColor(frame, bgr, cv::COLOR_RGB2BGR);
        writer.write(bgr);
    }
};

std::unique_ptr<VideoReader> open_capture(const auto& source, cv::VideoCaptureAPIs backend) {
    silence_libraries();
    auto reader = std::make_unique<Capture>();
    return reader->capture.open(source, backend) ? std::move(reader) : nullptr;
}

std::unique_ptr<VideoEncoder> create(const std::string& path, const char* codec, double frames_a_second,
                                     cv::Size size) {
    silence_libraries();
    auto encoder = std::make_unique<Encoder>();
    const int code = cv::VideoWriter::fourcc(codec[0], codec[1], codec[2], codec[3]);
    return encoder->writer.open(path, cv::CAP_FFMPEG, code, frames_a_second, size) ? std::move(encoder) : nullptr;
}

}  // namespace
}  // namespace passlens

extern "C" const passlens::VideoModule passlens_video{
    [](const std::string& path) { return passlens::open_capture(path, cv::CAP_FFMPEG); },
    [](int index) { return passlens::open_capture(index, cv::CAP_V4L2); }, passlens::create};
