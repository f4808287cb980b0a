#include "projects/project.hpp"

#include "base/text.hpp"
#include "filter/luminance.hpp"
#include "filter/mask_text.hpp"
#include "filter/samples.hpp"
#include "images/image_reader.hpp"
#include "system/text_file.hpp"
#include "video/video.hpp"

namespace passlens {
namespace {

Picture picture_named(const std::string& image, const std::optional<RawLayout>& raw, int page) {
    if (image.starts_with(sample_prefix)) return {sample_image(image.substr(sample_prefix.size()))};
    if (is_raw_buffer(image)) return {read_raw(image, raw)};
    if (!is_video(image)) return read_image(image, page);
    const auto video = open_video(image);
    Picture first{.pixels = video->next(), .notes = video->notes()};
    if (first.pixels.empty()) throw InputError("\"{}\" has no frame that can be read.", image);
    return first;
}

int64_t count_non_finite(const cv::Mat& pixels) {
    int64_t count = 0;
    for (int y = 0; pixels.depth() == CV_32F && y < pixels.rows; ++y)
        count += std::count_if(pixels.ptr<float>(y), pixels.ptr<float>(y) + pixels.cols * pixels.channels(),
                               [](float sample) { return !std::isfinite(sample); });
    return count;
}

cv::Mat working_pixels(const cv::Mat& pixels, const Project& project) {
    if (project.light == Light::encoded) return converted(pixels, project.channels, project.depth);
    return to_linear_light(
        converted(pixels, project.channels, project.channels == Channels::gray ? Depth::f32 : Depth::keep));
}

/// A gray picture is its own luminance.
bool sets_colours_aside(const Document& document) {
    const Project& project = document.project;
    return project.luminance_only && (project.channels == Channels::keep ? document.picture->pixels.channels() > 2
                                                                         : project.channels != Channels::gray);
}

}  // namespace

void Project::require_all_channels(std::string_view who) const {
    if (luminance_only)
        throw InputError("{} works on the channels as they are, so luminance cannot be filtered alone. Turn that off.",
                         who);
}

cv::Mat Document::input() const {
    const cv::Mat pixels = working_pixels(picture->pixels, project);
    return sets_colours_aside(*this) ? luminance_of(pixels) : pixels;
}

cv::Mat Document::colours() const {
    return sets_colours_aside(*this) ? working_pixels(picture->pixels, project) : cv::Mat();
}

Shape Document::input_shape() const {
    const Document corner{project, std::make_shared<Picture>(picture->pixels(cv::Rect(0, 0, 1, 1)))};
    const cv::Mat pixel = corner.input();
    validate_image_size(picture->pixels.cols, picture->pixels.rows, pixel.channels());
    return {picture->pixels.cols, picture->pixels.rows, pixel.channels(), pixel.depth()};
}

Picture Document::output(const cv::Mat& frame) const {
    const Depth depth = project.depth == Depth::keep ? depth_name(picture->pixels.depth()) : project.depth;
    const cv::Mat whole = frame.channels() < 3 && sets_colours_aside(*this) ? with_luminance(colours(), frame) : frame;
    return {.pixels = project.light == Light::linear ? from_linear_light(whole, depth) : whole,
            .icc_profile = picture->icc_profile,
            .metadata = picture->metadata};
}

Picture load_picture(const std::string& image, const std::optional<RawLayout>& raw, int page) {
    Picture picture = picture_named(image, raw, page);
    if (page > picture.pages) throw InputError("\"{}\" has no page {}. Only an image file has several.", image, page);
    if (const int64_t count = count_non_finite(picture.pixels); count > 0)
        picture.notes.push_back(
            fmt::format("The image has {} of NaN or infinity. Each pass spreads them as far as its mask reaches.",
                        counted(count, "sample")));
    return picture;
}

bool Document::has_same_input(const Document& other) const {
    return picture == other.picture && project.channels == other.project.channels &&
           project.depth == other.project.depth && project.light == other.project.light &&
           project.luminance_only == other.project.luminance_only;
}

Project starting_project() {
    Stage blur{.passes = 4};
    read_mask("binomial").apply_to(blur);
    return {.stages = {blur}};
}

Document load_document(Project project) {
    auto picture = std::make_shared<const Picture>(load_picture(project.image, project.raw, project.page));
    std::string text = project.kernel ? read_text_file(project.kernel->file, "kernel") : "";
    return {std::move(project), std::move(picture), text, text};
}

std::string image_name(std::string_view written, const fs::path& folder) {
    if (written.empty()) throw InputError("The image has no name. Give a file, or sample:chart.");
    return written.starts_with(sample_prefix) || written.starts_with(camera_prefix)
               ? std::string(written)
               : resolved_path(folder / written).string();
}

}  // namespace passlens
