#include "explain/tap_grid.hpp"

#include <set>

#include "explain/history_text.hpp"

namespace passlens {
namespace {

constexpr int max_grid_cells = 4096;
constexpr int list_columns = 5;

const MarkStyle* style_of(const Tap& tap) {
    return first_style(tap.timing | (tap.state == Tap::unwritten && tap.timing == on_time ? mark_unwritten : 0) |
                       (tap.state == Tap::out_of_bounds ? mark_out_of_bounds : 0) |
                       (tap.saw != tap.should_see ? mark_damage : 0));
}

std::string source_text(const Tap& tap) {
    return tap.state == Tap::unwritten ? "unwritten"
           : tap.tile_was_stale        ? "stale tile"
           : tap.pass == 0             ? "input"
                                       : pass_name(tap.pass);
}

/// Two lines. Several channels take one for what was seen and one for what should have been.
std::string cell_text(const Tap& tap) {
    constexpr int digits = 4;
    if (tap.state == Tap::out_of_bounds) return "outside";
    const std::string seen = values_text(tap.saw, digits);
    if (tap.saw == tap.should_see) return seen + "\n" + source_text(tap);
    const std::string intended = values_text(tap.should_see, digits);
    if (std::max(tap.saw.size(), tap.should_see.size()) > 1) return fmt::format("{}\n≠ {}", seen, intended);
    return fmt::format("{} ≠ {}\n{}", seen, intended, source_text(tap));
}

}  // namespace

TapGrid::TapGrid(const std::vector<Tap>& taps) {
    const auto pixel_of = [](const Tap& tap) { return cv::Point(static_cast<int>(tap.x), static_cast<int>(tap.y)); };
    cv::Rect window;
    for (const Tap& tap : taps)
        if (tap.buffer >= 0) window |= cv::Rect(pixel_of(tap), cv::Size(1, 1));
    const bool has_strays = std::ranges::any_of(taps, [](const Tap& tap) { return tap.buffer < 0; });
    // Taps that are scattered, or that share a place, as from two buffers, go in a plain list below.
    if (static_cast<int64_t>(window.width) * window.height > max_grid_cells) window = {};
    const int columns = window.empty() || (has_strays && window.width < 3) ? list_columns : window.width;
    size = {taps.empty() ? 0 : columns, window.height};

    std::set<std::pair<int, int>> taken;
    int listed = 0;
    for (size_t index = 0; index < std::min<size_t>(taps.size(), max_grid_cells); ++index) {
        const Tap& tap = taps[index];
        cv::Point place = pixel_of(tap) - window.tl();
        if (tap.buffer < 0 || window.empty() || !taken.emplace(place.x, place.y).second) {
            place = {listed % columns, window.height + listed / columns};
            size.height = place.y + 1;
            ++listed;
        }
        cells.push_back({place, index, cell_text(tap), style_of(tap)});
    }
}

}  // namespace passlens
