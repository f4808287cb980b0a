#pragma once

#include "base/control.hpp"
#include "compare/verdict.hpp"
#include "device/device.hpp"
#include "device/pipeline.hpp"

namespace passlens {

/// The best of repeated runs: at least one, and then as many as fit the time.
double best_seconds(const std::function<void()>& work, double time_to_spend = 0.25);

/// The best time for the whole chain, which the pipeline has been given already.
double best_run(Pipeline& pipeline, const Chain& chain, const Control& control = {}, double time_to_spend = 0.25);

/// One strategy on one job.
struct Measurement {
    Strategy strategy = Strategy::automatic;
    std::optional<Verdict> verdict;
    std::optional<double> seconds_per_pass;  ///< Only a verified result is timed.
    std::string refusal;                     ///< Why the device cannot run it, if it cannot.
    Strategy used = strategy;                ///< What "auto" came to.
    cv::Mat reference;
};

/// Judges the strategy's result, and then times its passes with the frames on the device.
Measurement measure(const std::shared_ptr<Device>& device, const ScannedPicture& image,
                    const std::vector<Stage>& stages, Strategy strategy, const Control& control = {});

/// Verifies and times the contenders for a pass that the device has no time for yet, on a part of the image, so that
/// "auto" can go by measurements. A lone contender is only compiled.
void tune(const std::shared_ptr<Device>& device, const cv::Mat& image, const Pass& pass, bool is_tame,
          const Control& control);

/// A mask of seeded whole weights from 1 to 4, with no symmetry or zero to exploit.
Stage dense_stage(int size, int passes = 1);

}  // namespace passlens
