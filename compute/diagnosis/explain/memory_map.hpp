#pragma once

#include "explain/story.hpp"

namespace passlens {

/// One end of a copy, drawn with a row of the picture for each row of memory and a cell for each pixel's bytes.
struct MemoryMap {
    std::string title;
    std::string sizes;  ///< In bytes and rows.
    cv::Mat picture;    ///< 8-bit RGB.
    cv::Rect copied;    ///< The cells that the copy touches lie within this.
};

struct MemoryStyle {
    std::string_view title;
    std::array<uint8_t, 3> colour;
};
constexpr MemoryStyle memory_styles[] = {
    {"Padding", {86, 180, 233}}, {"Never written", {240, 228, 66}}, {"Past the allocation", {255, 80, 0}}};

/// Both ends of the image's upload, and then of the read-back, on pictures of one size. Bytes that a copy passes by
/// are dimmed. Without a story, the result is not there yet.
std::vector<MemoryMap> memory_maps(const Job& job, const Story* story);

/// "Copies: 41, of 78.6 MB in all", with their time if a device ran them.
std::string traffic_sentence(const Job& job, std::optional<double> copy_seconds, double kernel_seconds);

}  // namespace passlens
