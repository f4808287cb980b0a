#pragma once

#include "bench/measure.hpp"

namespace passlens {

struct SelfTestOutcome {
    int cases = 0;
    std::string failure;  ///< The first case that differed, if any did.
};

/// Holds a right strategy to the reference on small awkward cases: every depth, channel count and border.
SelfTestOutcome self_test(const std::shared_ptr<Device>& device, Strategy strategy);

struct SharingOutcome {
    bool works = false;
    std::string detail;  ///< Its time, or why not.
};

/// Tries cl_khr_gl_sharing with a context that has no window, at every depth.
SharingOutcome try_gl_sharing(const DeviceInfo& info, const cv::Mat& image);

}  // namespace passlens
