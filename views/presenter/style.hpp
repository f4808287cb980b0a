#pragma once

#include <imgui.h>

#include "base/names.hpp"
#include "compare/verdict.hpp"

// The high-contrast theme, and the few widgets made from it. All text is drawn as it is, never as a format or a label.
namespace passlens {

enum class Face { plain, heading, words, bold, code };

constexpr ImU32 white = IM_COL32(255, 255, 255, 255), grey = IM_COL32(185, 190, 200, 255),
                black = IM_COL32(0, 0, 0, 255), yellow = IM_COL32(255, 226, 90, 255),
                blue = IM_COL32(125, 200, 255, 255), green = IM_COL32(95, 230, 185, 255),
                orange = IM_COL32(255, 160, 90, 255);

/// The height that type is sized for in a window. Type is made at the size at which it is drawn, to stay crisp.
inline int style_height(cv::Size window) {
    return std::max(std::min(window.height, window.width * 9 / 16), 360);
}
/// Sizes everything for a screen of this height.
void apply_style(int height, const std::string& letters);

ImFont* font_of(Face face);
/// The height of a line of plain type: the unit of all layout.
float line_height();
ImU32 colour_of(std::optional<Agreement> agreement);
ImU32 colour_of(std::span<const uint8_t> rgb, int alpha = 255);
/// Orange above zero and blue below. `share` runs from -1 to 1.
ImU32 weight_tint(double share);

inline ImVec2 vec(cv::Point2d point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

/// Wraps at the edge of the window. Empty text takes no room.
void write(std::string_view text, Face face = Face::plain, ImU32 colour = white);
float height_of(std::string_view text, Face face, double width);
/// Lines centred in a box, and made smaller if they would not fit.
void write_centred(const cv::Rect2d& box, const std::string& lines, Face face, ImU32 colour);
/// Returns whether it was clicked.
bool choice(const std::string& text, bool selected, Face face = Face::plain, ImU32 colour = white);

/// Each takes a strip off `place`, and returns it.
cv::Rect2d cut_top(cv::Rect2d& place, double height);
cv::Rect2d cut_bottom(cv::Rect2d& place, double height);
cv::Rect2d cut_left(cv::Rect2d& place, double share);
/// Fills a part of the screen with what `content` draws.
void panel(const char* name, const cv::Rect2d& place, const std::function<void()>& content, ImGuiWindowFlags flags = 0);

struct GridCell {
    cv::Point place;
    std::string text;
    ImU32 tint = 0;
};
/// Takes the window's width, and at most this height. Returns the index of the cell under the mouse.
std::optional<size_t> grid(cv::Size size, const std::vector<GridCell>& cells, float most_height);

/// Returns whether the user changed it.
template <typename Enum>
bool enum_box(const char* id, Enum& value, float lines_wide) {
    ImGui::SetNextItemWidth(lines_wide * line_height());
    if (!ImGui::BeginCombo(id, name_of(value).data(), ImGuiComboFlags_HeightLarge)) return false;
    const Enum before = value;
    for (int index = 0; const std::string_view word : Names<Enum>::words)
        if (const auto each = static_cast<Enum>(index++); ImGui::Selectable(word.data(), each == before)) value = each;
    ImGui::EndCombo();
    return value != before;
}

}  // namespace passlens
