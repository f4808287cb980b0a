#pragma once

#include "filter/stage.hpp"
#include "filter/strategy.hpp"

namespace passlens {

/// The documented arithmetic, written out sample by sample. It shares no code with the reference or the kernels.
cv::Mat oracle(const cv::Mat& image, const Stage& stage, bool on_transparency = false);

/// The strategies that take any mask.
constexpr Strategy general_strategies[] = {Strategy::direct, Strategy::tiled, Strategy::image,
                                           Strategy::cpu,    Strategy::gpu,   Strategy::fused};

/// An image and a stage, awkward in as many ways as the seed allows.
struct RandomCase {
    cv::Mat image;  ///< A region of a larger one, so that its rows have padding.
    Stage stage;

    /// With `exact`, the stage is one whose result is defined to the bit on 8-bit images.
    RandomCase(uint64_t seed, int depth, bool exact, int max_side = 70);
    std::string text() const;
};

}  // namespace passlens
