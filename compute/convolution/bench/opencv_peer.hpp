#pragma once

#include "base/control.hpp"
#include "filter/chain.hpp"

namespace passlens {

struct PeerRun {
    cv::Mat picture;
    double seconds = 0;  ///< For all passes.
    std::string call;
};

/// The chain by the fastest of OpenCV's calls for each stage (filter2D, sepFilter2D, GaussianBlur or boxFilter), whole
/// or with a band of rows on each core. Throws InputError for a pair of masks.
PeerRun run_opencv(const cv::Mat& image, const Chain& chain, const Control& control = {});

}  // namespace passlens
