#pragma once

#include "filter/pixels.hpp"
#include "filter/stage.hpp"

namespace passlens {

enum class MaskKind { dense, symmetric, sparse, box, gaussian, low_rank };
template <>
struct Names<MaskKind> {
    static constexpr std::string_view what = "kind";
    static constexpr std::string_view words[] = {"dense", "symmetric", "sparse", "box", "Gaussian", "low-rank"};
};

struct SpeedCase {
    MaskKind kind;
    Shape shape;
    Stage stage;

    std::string name() const;
    cv::Mat image() const;
};

/// Each kind of mask at each size. The seed deals out images, depths, channels, borders and passes, and draws the
/// weights.
std::vector<SpeedCase> speed_cases(uint64_t seed, bool for_gpu);

}  // namespace passlens
