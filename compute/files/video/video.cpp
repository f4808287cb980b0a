#include "video/video.hpp"

#include "base/text.hpp"
#include "filter/pixels.hpp"
#include "images/formats.hpp"
#include "images/image_writer.hpp"
#include "system/libraries.hpp"

namespace passlens {
namespace {

constexpr size_t max_gif_bytes = size_t{1} << 30;
constexpr int shortest_gif_delay = 20;  // Browsers show a frame with less for 100 ms.
constexpr int pause_on_outcome = 1500;

const VideoModule& video_module() {
    static const auto* const module =
        static_cast<const VideoModule*>(module_symbol("libpasslens-video.so", "passlens_video", "video module"));
    return *module;
}

}  // namespace

bool is_video(const fs::path& path) {
    return path.string().starts_with(camera_prefix) || medium_of(path) == Medium::video;
}

bool can_write_video(const fs::path& path) {
    return medium_of(path) == Medium::video && can_animate(path);
}

void check_animation_destination(const fs::path& path) {
    if (can_animate(path)) return;
    const std::vector<std::string_view> endings = animation_endings();
    throw InputError("Cannot write \"{}\" as an animation. End its name in {} or {} (lossless).", path.string(),
                     fmt::join(endings.begin(), endings.end() - 1, ", "), endings.back());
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
    if (!fs::is_regular_file(source))
        throw InputError("The video \"{}\" is a pipe or a device. Save it as a file first.", source);
    return video_module().open_file(source);
}

AnimationWriter::AnimationWriter(fs::path path, double frames_a_second)
    : path_(std::move(path)), frames_a_second_(frames_a_second) {
    start(false);
}

AnimationWriter::AnimationWriter(fs::path path, VideoReader& source, bool replaces_source)
    : path_(std::move(path)), source_(&source) {
    start(replaces_source);
}

void AnimationWriter::start(bool replaces_source) {
    check_animation_destination(path_);
    if (!can_write_video(path_)) return;
    file_.emplace(path_);
    encoder_ = video_module().create({path_, ending_of(path_), [this](std::string_view bytes) { file_->write(bytes); },
                                      [this](int64_t offset) { file_->seek(offset); }, frames_a_second_, source_,
                                      replaces_source});
}

void AnimationWriter::add(const cv::Mat& frame) {
    if (size_.empty()) size_ = frame.size();
    if (frame.size() != size_)
        throw InputError("Cannot write \"{}\": the frames change from {}x{} to {}x{}. Cut the video there first.",
                         path_.string(), size_.width, size_.height, frame.cols, frame.rows);
    if (!encoder_) return add_page(frame);
    has_floats_ = frame.depth() == CV_32F;
    encoder_->add(converted(frame, Channels::keep, has_floats_ ? Depth::u16 : Depth::keep));
}

void AnimationWriter::add_page(const cv::Mat& frame) {
    const cv::Mat page = converted(frame, frame.channels() % 2 == 0 ? Channels::rgba : Channels::rgb, Depth::u8);
    if (Shape::of(page).bytes() * (pages_.size() + 1) > max_gif_bytes)
        throw InputError("The GIF's frames would take over 1 GB. Save a video in its place.");
    pages_.push_back(page.clone());
    page_ends_.push_back((page_ends_.empty() ? 0 : page_ends_.back()) +
                         (source_ ? source_->seconds_shown() : 1 / frames_a_second_));
}

std::vector<std::string> AnimationWriter::finish_gif() {
    std::vector<int> delays;
    int elapsed = 0;
    for (const double end : page_ends_) {
        delays.push_back(std::max(10 * cvRound(100 * end) - elapsed, shortest_gif_delay));
        elapsed += delays.back();
    }
    if (!source_) delays.back() += pause_on_outcome;
    write_gif(path_, pages_, delays);
    if (!source_) return {};
    std::vector<std::string> notes{
        ".gif holds 256 colours of 8 bits and no partial transparency. Use .mkv to keep every pixel."};
    if (elapsed > 1000 * page_ends_.back() + shortest_gif_delay)
        notes.emplace_back(".gif shows at most 50 frames a second, so it plays more slowly.");
    if (const auto lost = source_->other_streams(); !lost.empty())
        notes.push_back(fmt::format(".gif cannot hold {}.", fmt::join(lost, ", ")));
    return notes;
}

std::vector<std::string> AnimationWriter::finish() {
    if (size_.empty()) throw InputError("Cannot write \"{}\": there is no frame.", path_.string());
    if (!encoder_) return finish_gif();
    std::vector<std::string> notes = encoder_->finish();
    file_->commit(true);
    if (has_floats_) notes.emplace_back("A video holds no floats, so the range from 0 to 1 was saved as integers.");
    return notes;
}

FilteredVideo filter_video(const std::string& input, const fs::path& output,
                           const std::function<cv::Mat(const cv::Mat&)>& filter, const Control& control) {
    if (input.starts_with(camera_prefix))
        throw InputError("A camera never ends. Write one frame of it as an image, or open it in the window.");
    const auto video = open_video(input);
    AnimationWriter writer(output, *video, same_file(input, output));
    FilteredVideo done;
    for (cv::Mat frame = video->next(); !frame.empty(); frame = video->next()) {
        control.check();
        writer.add(filter(frame));
        control.reached(++done.frames);
    }
    done.notes = video->notes();
    std::ranges::copy(writer.finish(), std::back_inserter(done.notes));
    return done;
}

}  // namespace passlens
