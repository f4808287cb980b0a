#include "canvas/pane.hpp"

namespace passlens {
namespace {

std::string frame_name(int frame) {
    return frame == 0 ? "before any pass" : fmt::format("pass {}", frame);
}

Pane reference_pane(const Snapshot& snapshot, const cv::Mat& previous) {
    if (snapshot.comparison)
        return {PaneKind::reference,
                "Reference, " + frame_name(snapshot.frame),
                "OpenCV on the CPU",
                {snapshot.comparison->reference}};
    const bool fits = !previous.empty() && Shape::of(previous) == Shape::of(snapshot.input);
    return {.kind = PaneKind::reference,
            .title = "Reference",
            .source = "computing…",
            .picture = {fits ? previous : cv::Mat()},
            .outdated = true};
}

Pane difference_pane(const Snapshot& snapshot) {
    if (!snapshot.comparison) return {PaneKind::difference, "Difference", "waiting for the reference…"};
    const Difference& found = snapshot.comparison->verdict.difference;
    return {PaneKind::difference,
            "Difference",
            found.pixels == 0 ? "none" : fmt::format("black is 0, brightest is {:.4g}", found.max_error),
            {snapshot.pixels, snapshot.texture},
            snapshot.comparison->reference,
            found.max_error};
}

}  // namespace

Pane pane_of(PaneKind kind, const Snapshot& snapshot, const cv::Mat& previous_reference) {
    if (snapshot.input.empty()) return {kind};
    switch (kind) {
    case PaneKind::input:
        return {kind, "Input", Shape::of(snapshot.input).text(), {snapshot.input}};
    case PaneKind::reference:
        return reference_pane(snapshot, previous_reference);
    case PaneKind::difference:
        return difference_pane(snapshot);
    default:
        return {kind,
                "Device, " + frame_name(snapshot.frame),
                fmt::format("{}: {}", snapshot.device.kind(), snapshot.device.name),
                {snapshot.pixels, snapshot.texture}};
    }
}

}  // namespace passlens
