#pragma once

#include <algorithm>
#include <bit>
#include <map>

namespace passlens {

/// The frames of a chain that are worth their memory: evenly spaced ones, and the latest to be computed.
template <typename Frame>
class Checkpoints {
public:
    void reset(Frame input) { frames_ = {{0, std::move(input)}}; }

    /// Drops the frames after `last_valid`, and spaces checkpoints so that at most `capacity` are kept.
    void replan(int last_valid, int last_frame, size_t capacity) {
        // Few different strides, so that dragging the pass count keeps most of what is there.
        for (stride_ = 1; static_cast<size_t>(last_frame / stride_) > capacity;)
            stride_ += std::max<int>(std::bit_floor<unsigned>(stride_) / 2, 1);
        std::erase_if(frames_, [&](const auto& kept) {
            return kept.first > last_valid || (kept.first % stride_ != 0 && kept.first != latest_);
        });
    }

    /// The nearest kept frame that is not after `index`, with its own index.
    const std::pair<const int, Frame>& at_or_before(int index) const { return *std::prev(frames_.upper_bound(index)); }

    int next_after(int index) const { return (index / stride_ + 1) * stride_; }

    void keep(int index, Frame frame) {
        if (latest_ % stride_ != 0) frames_.erase(latest_);
        frames_.insert_or_assign(index, std::move(frame));
        latest_ = index;
    }

private:
    std::map<int, Frame> frames_;
    int stride_ = 1;
    int latest_ = 0;
};

}  // namespace passlens
