#pragma once

#include "live/snapshot.hpp"

namespace passlens {

/// A picture to draw: from its shared texture if it has one.
struct Layer {
    cv::Mat pixels;
    std::shared_ptr<const SharedTexture> texture;

    bool empty() const { return !texture && pixels.empty(); }
    Shape shape() const { return texture ? texture->shape() : Shape::of(pixels); }
};

enum class PaneKind { input, reference, result, difference };

struct Pane {
    PaneKind kind = PaneKind::input;
    std::string title;
    std::string source;  ///< What computed it.
    Layer picture;
    cv::Mat other;         ///< For a difference: what `picture` is held against.
    double max_error = 0;  ///< For a difference, in the image's units.
    bool outdated = false;
};

/// The pane of this kind for a snapshot. While the reference is being made, `previous_reference` stands in, dimmed.
Pane pane_of(PaneKind kind, const Snapshot& snapshot, const cv::Mat& previous_reference = {});

}  // namespace passlens
