#pragma once

#include <filesystem>

#include "explain/playback.hpp"

namespace passlens {

struct MarkStyle {
    Mark mark;
    std::string_view title;
    std::array<uint8_t, 4> colour;  ///< RGBA, from Okabe and Ito's palette for colour-blind viewers.
};

/// A pixel with several marks shows the first of them here.
constexpr MarkStyle mark_styles[] = {
    {mark_finding, "Selected finding", {0, 230, 150, 215}},
    {mark_varies, "Varies from run to run", {255, 255, 255, 215}},
    {mark_out_of_bounds, "Access out of bounds", {213, 94, 0, 230}},
    {mark_unwritten, "Never written", {240, 228, 66, 230}},
    {mark_too_old, "Read too old a value", {86, 180, 233, 200}},
    {mark_too_new, "Read too new a value", {230, 159, 0, 200}},
    {mark_damage, "Damage that spread", {204, 121, 167, 130}},
};

/// The style that a pixel with these marks shows. Null if there is none.
const MarkStyle* first_style(int marks);

/// The marks among `shown`, as RGBA to lay over a picture. Empty if there are none.
cv::Mat overlay_of(const cv::Mat& marks, uint8_t shown = UINT8_MAX);

/// A picture with its marks, as 8-bit RGB.
cv::Mat marked_picture(const cv::Mat& picture, const cv::Mat& marks);

/// The buffers side by side with a caption, as a frame of a saved playback.
cv::Mat playback_frame(const Playback& playback);

void save_playback(const std::shared_ptr<const Story>& story, const std::filesystem::path& path);

}  // namespace passlens
