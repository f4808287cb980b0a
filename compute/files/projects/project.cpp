#include "projects/project.hpp"

#include "base/text.hpp"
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

}  // namespace

cv::Mat Document::input() const {
    if (project.light == Light::encoded) return converted(picture->pixels, project.channels, project.depth);
    return to_linear_light(
        converted(picture->pixels, project.channels, project.channels == Channels::gray ? Depth::f32 : Depth::keep));
}

Shape Document::input_shape() const {
    const Document corner{project, std::make_shared<Picture>(picture->pixels(cv::Rect(0, 0, 1, 1)))};
    const cv::Mat pixel = corner.input();
    validate_image_size(picture->pixels.cols, picture->pixels.rows, pixel.channels());
    return {picture->pixels.cols, picture->pixels.rows, pixel.channels(), pixel.depth()};
}

Picture Document::output(const cv::Mat& frame) const {
    const Depth depth = project.depth == Depth::keep ? depth_name(picture->pixels.depth()) : project.depth;
    return {.pixels = project.light == Light::linear ? from_linear_light(frame, depth) : frame,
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
           project.depth == other.project.depth && project.light == other.project.light;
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
