#pragma once

#include "base/names.hpp"

namespace passlens {

/// A stage says what to compute, a strategy how. All give the same result, except one_launch.
enum class Strategy { automatic, direct, tiled, image, cpu, gpu, fused, low_rank, transform, one_launch };

template <>
struct Names<Strategy> {
    static constexpr std::string_view what = "strategy";
    static constexpr std::string_view words[] = {"auto", "direct", "tiled",    "image",     "cpu",
                                                 "gpu",  "fused",  "low-rank", "transform", "wrong-one-launch"};
};

constexpr Strategy right_strategies[] = {Strategy::direct, Strategy::tiled, Strategy::image,    Strategy::cpu,
                                         Strategy::gpu,    Strategy::fused, Strategy::low_rank, Strategy::transform};

constexpr std::string_view title_of(Strategy strategy) {
    constexpr std::string_view titles[] = {"Automatic",
                                           "Direct",
                                           "Tiled in local memory",
                                           "Image object",
                                           "Tuned for CPUs",
                                           "Tuned for GPUs",
                                           "Passes fused, with a widened halo",
                                           "Separable or low rank",
                                           "Fourier transform",
                                           "All passes in one launch (wrong on purpose)"};
    return titles[static_cast<size_t>(strategy)];
}

/// How one stage is run, with nothing left to choose. The same method gives the same pixels every time.
struct Method {
    Strategy strategy = Strategy::direct;
    bool is_tame = false;  ///< Whether its pictures allow the short cuts of filter/spread.hpp.

    bool operator==(const Method&) const = default;
};

}  // namespace passlens
