#include "commands/requests.hpp"

#include <fmt/ranges.h>

#include "commands/terminal_events.hpp"
#include "filter/mask_text.hpp"

namespace passlens {
namespace {

template <typename Value>
std::optional<Value> name_flag(const Options::Text& text) {
    return text ? std::optional(parse_name<Value>(*text)) : std::nullopt;
}

void print_guess(const GuessedDocument& guessed, bool is_saved) {
    fmt::print(stderr, "Guessed for {}:\n  {}\n", guessed.document.project.kernel->launches[0].name,
               fmt::join(guessed.lines, "\n  "));
    if (guessed.unknown.empty() && !is_saved)
        fmt::print(stderr, "If a guess is wrong, add --save NAME.passlens and correct it there.\n\n");
}

}  // namespace

StageOverrides stage_overrides_of(const Options& options) {
    StageOverrides stage{
        .flip = options.flip, .border = name_flag<Border>(options.border), .alpha = name_flag<Alpha>(options.alpha)};
    if (options.divisor) stage.divisor.emplace(parse_divisor(*options.divisor));
    if (options.bias) stage.bias = number_flag("--bias", *options.bias);
    if (options.anchor) {
        const size_t comma = options.anchor->find(',');
        if (comma == std::string::npos) throw InputError("--anchor takes X,Y, not \"{}\".", *options.anchor);
        stage.anchor = cv::Point{integer_flag("--anchor", options.anchor->substr(0, comma)),
                                 integer_flag("--anchor", options.anchor->substr(comma + 1))};
    }
    if (options.passes) stage.passes = integer_flag("--passes", *options.passes);
    return stage;
}

Overrides overrides_of(const Options& options) {
    Overrides overrides{.file = options.file,
                        .images = options.images,
                        .light = name_flag<Light>(options.light),
                        .luminance_only = options.luminance,
                        .channels = name_flag<Channels>(options.channels),
                        .depth = name_flag<Depth>(options.depth),
                        .strategy = name_flag<Strategy>(options.strategy),
                        .mask = options.mask,
                        .stage = stage_overrides_of(options),
                        .kernel = options.kernel,
                        .build_options = options.build_options,
                        .entry = options.entry};
    if (options.raw) overrides.raw = parse_raw_layout(*options.raw);
    if (options.page) overrides.page = integer_flag("--page", *options.page);
    if (overrides.page && *overrides.page < 1) throw InputError("--page counts from 1.");
    overrides.time_limit = time_limit_of(options);
    return overrides;
}

Project project_of(const Options& options) {
    return open_project(overrides_of(options), terminal_events(options.json));
}

TaskRequest request_of(const Options& options) {
    return {.overrides = overrides_of(options),
            .venue = {options.device, order_of(options)},
            .events = terminal_events(options.json),
            .save = options.save,
            .guessed = [is_saved = options.save.has_value()](
                           const GuessedDocument& guessed) { print_guess(guessed, is_saved); },
            .saved = [](const fs::path& path) { fmt::print(stderr, "Saved the launch as {}.\n", path.string()); }};
}

}  // namespace passlens
