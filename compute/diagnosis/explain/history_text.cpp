#include "explain/history_text.hpp"

#include <span>

#include "base/text.hpp"
#include "findings/finding_text.hpp"

namespace passlens {
namespace {

std::string group_name(const std::array<uint32_t, 3>& group, const PixelHistory& history, const Source& source) {
    const Actor& own = *history.writer;
    int distance = 0;
    for (size_t axis = 0; axis < 3; ++axis)
        distance = std::max(distance, std::abs(static_cast<int>(group[axis] - own.group[axis])));
    const std::string_view noun = source.is_cuda() ? "block" : "group";
    if (distance == 0) return fmt::format("its own {}", noun);
    return fmt::format("{}{} ({})", distance == 1 ? "the neighbouring " : "", noun,
                       fmt::join(std::span(group).first(own.dimensions), ", "));
}

std::string timing_clause(const Tap& tap, const PixelHistory& history, const Source& source) {
    if (tap.tile_was_stale)
        return fmt::format("it read {} at line {} {}. No barrier stands between the two", tap.tile, tap.tile_place.line,
                           tap.timing == too_old
                               ? "before " + name_of(tap.loader, source.is_cuda()) + " had filled that place"
                               : "after that place had been filled again");
    if (tap.timing == too_new)
        return fmt::format("it saw a newer pass: {} had already written {} there, over {}",
                           tap.writer ? group_name(tap.writer->group, history, source) : "another", pass_name(tap.pass),
                           pass_name(tap.intended_pass));
    return fmt::format("it saw an older pass: {} had not yet written {} there, so it got {}",
                       tap.intended_group ? group_name(*tap.intended_group, history, source) : "another",
                       pass_name(tap.intended_pass),
                       tap.state == Tap::unwritten ? "unwritten memory" : pass_name(tap.pass));
}

}  // namespace

bool is_faulty(const Tap& tap) {
    return tap.timing != on_time || tap.state != Tap::written;
}

std::string pass_name(int pass) {
    return pass == 0 ? "the input" : fmt::format("pass {}", pass);
}

std::string values_text(const std::vector<double>& values, int digits) {
    if (values.size() < 2) return values.empty() ? "?" : fmt::format("{:.{}g}", values[0], digits);
    const std::string_view letters = values.size() == 2 ? "YA" : "RGBA";
    std::vector<std::string> parts;
    for (const double value : values) {
        const std::string label =
            values.size() > letters.size() ? fmt::format("[{}]", parts.size()) : std::string(1, letters[parts.size()]);
        parts.push_back(fmt::format("{} {:.{}g}", label, value, digits));
    }
    return fmt::format("{}", fmt::join(parts, " "));
}

std::string writer_sentence(const PixelHistory& history, const Source& source) {
    const Watch& watch = history.watch;
    const std::string pixel = fmt::format("Pixel ({}, {}) of {}", watch.x, watch.y, pass_name(watch.pass));
    if (watch.pass == 0) return pixel + " comes from the host; no work-item wrote it.";
    if (!history.writer) return pixel + " was written by no work-item. It holds what was there before.";
    const std::string should =
        history.value == history.intended_value ? "" : ", but should be " + values_text(history.intended_value);
    return fmt::format("{} is {}{}. It was written at line {} by {}.", pixel, values_text(history.value), should,
                       history.place.line, name_of(*history.writer, source.is_cuda()));
}

std::string tap_sentence(const Tap& tap, const PixelHistory& history, const Source& source) {
    if (tap.state == Tap::out_of_bounds)
        return fmt::format("At line {} it read outside {}.", tap.place.line, tap.memory);
    if (tap.buffer < 0)
        return fmt::format("At line {} it read {} {}.", tap.place.line, tap.memory,
                           tap.state == Tap::unwritten ? "where nothing had written it"
                           : tap.timing == on_time     ? "in good order"
                                                       : "out of order");
    std::string text = fmt::format("At ({}, {}) of {}, line {}, ", tap.x, tap.y, tap.memory, tap.place.line);
    if (tap.timing != on_time)
        text += timing_clause(tap, history, source);
    else if (tap.state == Tap::unwritten)
        text += "nothing had been written";
    else
        text += fmt::format("it saw {}{}", pass_name(tap.pass),
                            tap.writer ? ", written by " + group_name(tap.writer->group, history, source) : "");
    text += fmt::format(". It read {}", values_text(tap.saw));
    if (tap.saw != tap.should_see) text += fmt::format(" in place of {}", values_text(tap.should_see));
    if (!tap.tile.empty() && !tap.tile_was_stale)
        text += fmt::format(", through {} at line {}, where {} had put it", tap.tile, tap.tile_place.line,
                            name_of(tap.loader, source.is_cuda()));
    return text + ".";
}

std::string reason_sentence(const PixelHistory& history, const Source& source) {
    const auto& taps = history.taps;
    if (!history.writer || taps.empty()) return {};
    const std::string all = counted(std::ssize(taps), "value");
    // A race between groups is the one that no barrier mends, so it is told first.
    const auto gravity = [&](const Tap& tap) {
        const auto other = tap.timing == too_old ? tap.intended_group
                           : tap.writer          ? std::optional(tap.writer->group)
                                                 : std::nullopt;
        return !is_faulty(tap)                                                                           ? 0
               : tap.timing != on_time && !tap.tile_was_stale && other && other != history.writer->group ? 2
                                                                                                         : 1;
    };
    if (const auto first = std::ranges::max_element(taps, {}, gravity); is_faulty(*first))
        return fmt::format("Of the {} that it read, {} went wrong. {}", all, std::ranges::count_if(taps, is_faulty),
                           tap_sentence(*first, history, source));
    const auto inherited = std::ranges::count_if(taps, [](const Tap& tap) { return tap.saw != tap.should_see; });
    if (inherited > 0)
        return fmt::format("It read the right pass, but of its {}, {} had already gone wrong. Follow one back.", all,
                           inherited);
    return fmt::format("It read {}, each from the right pass.", all);
}

}  // namespace passlens
