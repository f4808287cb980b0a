#pragma once

#include <opencv2/core.hpp>

#include "base/control.hpp"

namespace passlens {

/// Whatever computed the frames that are judged.
struct Subject {
    /// Its picture after this many passes. Empty if it cannot be run again.
    std::function<cv::Mat(int frame, const Control&)> frame;
    /// Whether each frame is computed from the one before, and is the same every time.
    bool stepwise = false;
    /// Whether it promises the defined result for exact passes, as the built-in strategies do.
    bool promises_exact = false;
    /// How long to spend on running it again with fewer passes, if it is not stepwise.
    double rerun_seconds = 5;
};

}  // namespace passlens
