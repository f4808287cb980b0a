#include "filter/chain.hpp"

namespace passlens {

Chain::Chain(const std::vector<Stage>& stages, bool on_transparency) {
    validate(stages);
    for (int index = 0; const Stage& stage : stages) {
        if (stage.active_passes() > 0)
            spans_.push_back({stage.pass(on_transparency), last_frame(), last_frame() + stage.passes, index});
        ++index;
    }
}

const Chain::Span& Chain::span_making(int frame) const {
    return *std::ranges::lower_bound(spans_, frame, {}, &Span::last);
}

int Chain::last_shared_frame(const Chain& other) const {
    int shared = 0;
    for (size_t i = 0; i < std::min(spans_.size(), other.spans_.size()); ++i) {
        const Span& ours = spans_[i];
        const Span& theirs = other.spans_[i];
        if (ours.first != theirs.first || ours.pass != theirs.pass) break;
        shared = std::min(ours.last, theirs.last);
    }
    return shared;
}

}  // namespace passlens
