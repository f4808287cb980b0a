#pragma once

#include "base/names.hpp"

namespace passlens {

/// A stage says what to compute, a strategy how. All give the same result, except one_launch.
enum class Strategy { automatic, direct, tiled, image, cpu, gpu, one_launch };

template <>
struct Names<Strategy> {
    static constexpr std::string_view what = "strategy";
    static constexpr std::string_view words[] = {"auto", "direct", "tiled", "image", "cpu", "gpu", "wrong-one-launch"};
};

constexpr Strategy right_strategies[] = {Strategy::direct, Strategy::tiled, Strategy::image, Strategy::cpu,
                                         Strategy::gpu};

constexpr std::string_view title_of(Strategy strategy) {
    constexpr std::string_view titles[] = {"Automatic",
                                           "Direct",
                                           "Tiled in local memory",
                                           "Image object",
                                           "Tuned for CPUs",
                                           "Tuned for GPUs",
                                           "All passes in one launch (wrong on purpose)"};
    return titles[static_cast<size_t>(strategy)];
}

}  // namespace passlens
