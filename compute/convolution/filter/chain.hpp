#pragma once

#include <vector>

#include "filter/stage.hpp"

namespace passlens {

/// All stages laid end to end. Frame 0 is the input, and frame k is the picture after k passes.
class Chain {
public:
    /// The passes of one stage, which turn frame `first` into frame `last`.
    struct Span {
        Pass pass;
        int first = 0;
        int last = 0;
        int stage = 0;

        bool operator==(const Span&) const = default;
    };

    Chain() = default;
    /// Throws InputError if a stage is not valid. See Stage::pass for `on_transparency`.
    explicit Chain(const std::vector<Stage>& stages, bool on_transparency = false);

    int last_frame() const { return spans_.empty() ? 0 : spans_.back().last; }
    const std::vector<Span>& spans() const { return spans_; }
    /// For a frame from 1 to last_frame().
    const Span& span_making(int frame) const;
    /// The last frame that both chains define alike: what an edit leaves standing.
    int last_shared_frame(const Chain& other) const;

    bool operator==(const Chain&) const = default;

private:
    std::vector<Span> spans_;
};

}  // namespace passlens
