#include <opencv2/core/utils/logger.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/videoio.hpp>

#include "ffmpeg/file_writer.hpp"

namespace passlens {
namespace {

constexpr double usual_frames_a_second = 25;

struct Camera : VideoReader {
    cv::VideoCapture capture;

    cv::Mat next() override {
        cv::Mat frame;
        if (capture.read(frame)) cv::cvtColor(frame, frame, cv::COLOR_BGR2RGB);
        return frame;
    }

    double seconds_shown() const override {
        const double stated = capture.get(cv::CAP_PROP_FPS);
        return 1 / (stated > 0 && stated <= 1000 ? stated : usual_frames_a_second);
    }
};

std::unique_ptr<VideoReader> open_camera(int index) {
    cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
    auto camera = std::make_unique<Camera>();
    return camera->capture.open(index, cv::CAP_V4L2) ? std::move(camera) : nullptr;
}

std::unique_ptr<VideoReader> open_file(const std::string& path) {
    silence_ffmpeg();
    return std::make_unique<FileReader>(path);
}

std::unique_ptr<VideoEncoder> create(const VideoTarget& target) {
    silence_ffmpeg();
    return std::make_unique<FileWriter>(target);
}

}  // namespace
}  // namespace passlens

extern "C" const passlens::VideoModule passlens_video{passlens::open_file, passlens::open_camera, passlens::create};
