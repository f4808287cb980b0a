#pragma once

#include <opencv2/core.hpp>

#include "programs/buffers.hpp"

namespace passlens {

/// One launch of a recording, by itself, on the buffers as it found them. Tracing this costs the same at the
/// ten-thousandth launch as at the first.
class LoneLaunch {
public:
    /// Gives an allocation of the whole recording as it was before the launch.
    using Before = std::function<const BufferState&(int allocation)>;

    /// `shown` is the buffer to put marks on. `shapes` has one for each allocation.
    LoneLaunch(const Recording& whole, int command, int shown, const std::vector<Layout>& shapes, const Before& before);

    /// Throws Incomplete unless it leaves `after` in the shown buffer, as it did among the other commands.
    void trace(const BufferState& after, const Order& order, ReplayWorker& worker, const Control& control);

    /// Stale reads and accesses out of bounds, and the pixels of the selected finding if there is one.
    cv::Mat marks(const Finding* selected) const;
    /// Of the pixel's last write, or of that in a pass above 0. Empty if the launch made none.
    /// Its buffers are numbered as in the whole recording.
    std::optional<PixelHistory> history(cv::Point pixel, int pass, ReplayWorker& worker, const Control& control) const;

private:
    int keep(const Recording& whole, int allocation, const std::vector<Layout>& shapes, const Before& before);
    void upload(int allocation, const BufferState& state);

    Recording recording_;
    uint64_t id_;
    std::map<int, int> numbers_;  ///< Here, by those in the whole recording.
    int shown_ = 0;
    Order order_;
    Trace trace_;
};

}  // namespace passlens
