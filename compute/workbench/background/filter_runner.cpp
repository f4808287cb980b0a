#include "background/filter_runner.hpp"

#include "filter/alpha.hpp"

namespace passlens {
namespace {

void sum_up_filter(const Brief& brief, Outcome& outcome) {
    const Snapshot& shown = outcome.snapshot;
    outcome.is_current = shown.request == brief.request && brief.request > 0;
    outcome.is_drawn = outcome.has_all_frames = outcome.is_current && !shown.pixels.empty();
    outcome.is_settled = outcome.is_current && shown.is_settled();
    outcome.device = outcome.is_current && shown.error.empty() ? std::optional(shown.device.index) : std::nullopt;
    outcome.agreement.reset();
    outcome.headline = {.text = !outcome.is_current   ? "Filtering…"
                                : shown.error.empty() ? "Comparing with the reference…"
                                                      : "No result."};
    if (!outcome.is_current || !shown.comparison) return;
    outcome.agreement = shown.comparison->verdict.agreement;
    outcome.headline = {outcome.agreement, shown.comparison->verdict.sentence()};
}

}  // namespace

Chain FilterRunner::chain_of(const Document& document) {
    const Project& project = document.project;
    if (std::exchange(scanned_, document.picture).lock() != document.picture)
        is_transparent_ = has_transparency(document.picture->pixels);
    const bool has_alpha = project.channels == Channels::keep || project.channels == Channels::rgba;
    return Chain(project.stages, is_transparent_ && has_alpha && can_weigh(project.strategy));
}

void FilterRunner::submit(const Document& document, Brief& brief, Outcome& outcome) {
    const Chain chain = chain_of(document);
    const std::optional<Chain> before = std::exchange(outcome.chain, chain);
    // An edit must show, so a frame that it cannot touch gives way to the last one.
    if (before && *before != chain &&
        (before->last_frame() != chain.last_frame() || brief.frame <= chain.last_shared_frame(*before)))
        brief.frame = INT_MAX;
    outcome.last_frame = chain.last_frame();
    turn_to_frame(document, brief, outcome);
}

void FilterRunner::turn_to_frame(const Document& document, Brief& brief, Outcome& outcome) {
    live_.submit({document, brief.device, std::min(brief.frame, outcome.last_frame), brief.visible}, ++brief.request);
    live_.await_quick_picture(brief.request);
    if (Snapshot latest = live_.snapshot(); latest.request == brief.request && latest.error.empty())
        outcome.snapshot = std::move(latest);
    sum_up_filter(brief, outcome);
}

void FilterRunner::collect(const Brief& brief, Outcome& outcome) {
    if (Snapshot latest = live_.snapshot(); latest.request >= outcome.snapshot.request)
        outcome.snapshot = std::move(latest);
    sum_up_filter(brief, outcome);
}

}  // namespace passlens
