#include "files/video.hpp"

#include <map>

#include <dlfcn.h>
#include <unistd.h>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "files/image_writer.hpp"
#include "filter/pixels.hpp"

namespace passlens {
namespace {

constexpr size_t max_gif_bytes = size_t{1} << 30;

/// By ending: the codec to write, or null for a format that is only read.
const std::map<std::string, const char*> video_codecs{{".mp4", "mp4v"},  {".mov", "mp4v"},   {".avi", "MJPG"},
                                                      {".mkv", "FFV1"},  {".webm", nullptr}, {".m4v", nullptr},
                                                      {".mpg", nullptr}, {".ogv", nullptr}};

std::string ending_of(const fs::path& path) {
    return lower_case(path.extension().string());
}

const VideoModule& video_module() {
    static const VideoModule* const module = [] {
        void* library =
            dlopen(fs::read_symlink("/proc/self/exe").replace_filename("libpasslens-video.so").c_str(), RTLD_LAZY);
        if (!library) throw Incomplete("The video module cannot be loaded: {}", dlerror());
        return static_cast<const VideoModule*>(dlsym(library, "passlens_video"));
    }();
    return *module;
}

}  // namespace

bool is_video(const fs::path& path) {
    return path.string().starts_with(camera_prefix) || video_codecs.contains(ending_of(path));
}

bool can_write_video(const fs::path& path) {
    return video_codecs.contains(ending_of(path)) && video_codecs.at(ending_of(path));
}

std::unique_ptr<VideoReader> open_video(const std::string& source) {
    if (source.starts_with(camera_prefix)) {
        const auto index = parse_number(source.substr(camera_prefix.size()));
        auto camera =
            index && *index >= 0 && *index < 64 ? video_module().open_camera(static_cast<int>(*index)) : nullptr;
        if (!camera)
            throw InputError("Cannot open {}. Check that it is plugged in and that no other program uses it.", source);
        return camera;
    }
    require_readable(source, "video");
    auto file = video_module().open_file(fs::absolute(source));
    if (!file) throw InputError("The video \"{}\" is damaged or of a kind that cannot be read.", source);
    return file;
}

AnimationWriter::AnimationWriter(fs::path path, double frames_a_second)
    : path_(std::move(path)), frames_a_second_(frames_a_second) {
    if (ending_of(path_) != ".gif" && !can_write_video(path_))
        throw InputError(
            "Cannot write \"{}\" as an animation. End its name in .gif, .mp4, .mov, .avi or .mkv (lossless).",
            path_.string());
    draft_ =
        unused_path(fs::absolute(path_).replace_filename(fmt::format(".passlens-{}{}", getpid(), ending_of(path_))));
}

AnimationWriter::~AnimationWriter() {
    encoder_.reset();
    std::error_code absent;
    fs::remove(draft_, absent);
}

void AnimationWriter::add(const cv::Mat& frame) {
    const cv::Mat rgb = converted(frame, Channels::rgb, Depth::u8);
    if (ending_of(path_) == ".gif") {
        if (Shape::of(rgb).bytes() * (pages_.size() + 1) > max_gif_bytes)
            throw InputError("The GIF's frames would take over 1 GB. Save a video in its place.");
        pages_.push_back(rgb.clone());
        return;
    }
    // The encoders drop an odd last row and column, so one more is added.
    cv::Mat even;
    cv::copyMakeBorder(rgb, even, 0, rgb.rows % 2, 0, rgb.cols % 2, cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
    if (!encoder_)
        encoder_ = video_module().create(draft_, video_codecs.at(ending_of(path_)), frames_a_second_, even.size());
    if (!encoder_)
        throw InputError("Cannot write the video \"{}\". Check that its folder exists and can be written.",
                         path_.string());
    encoder_->add(even);
    ++encoded_frames_;
}

void AnimationWriter::finish() {
    if (!pages_.empty()) return write_gif(path_, pages_, frames_a_second_);
    encoder_.reset();
    // The encoder does not say when the disk is full.
    const auto written = video_module().open_file(draft_);
    if (!written || written->frame_count() < encoded_frames_)
        throw InputError("The video \"{}\" could not be written whole. Is the disk full?", path_.string());
    std::error_code error;
    fs::rename(draft_, path_, error);
    if (error) throw InputError("Cannot write \"{}\": {}.", path_.string(), error.message());
}

}  // namespace passlens
