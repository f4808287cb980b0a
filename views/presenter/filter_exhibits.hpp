#pragma once

#include <future>

#include "analysis/mask_analysis.hpp"
#include "canvas/viewpoint.hpp"

namespace passlens {

/// The stage's mask, passes and border, to edit.
void show_filter(Workbench& bench);

/// The picked pixel's sum, step by step.
void show_arithmetic(const Viewpoint& viewpoint);

/// The one mask that all passes amount to, and its gain by frequency.
class AnalysisExhibit {
public:
    void show(const Workbench& bench);
    bool is_busy() const { return coming_.valid(); }

private:
    struct Analysis {
        std::optional<EffectiveMask> effective;
        cv::Mat response;
    };

    std::optional<Chain> analysed_;
    std::future<Analysis> coming_;
    Analysis known_;
};

}  // namespace passlens
