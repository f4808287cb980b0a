#pragma once

#include "device/plan.hpp"

// Plans for the kernels that work in lanes (kernels/lanes.h). Each fills in a plan whose arithmetic is already set, and
// whose `weights` are over the part of the divisor that is not applied last.
namespace passlens {

/// Hardware: two such frames are more than a last cache of 32 MB holds.
constexpr size_t large_frame_bytes = 20 << 20;

struct LaneJob {
    const Pass& pass;
    std::vector<cv::Mat_<double>> weights;  ///< One mask, or a pair.
    bool is_tame;
    const DeviceLimits& limits;
};

/// With `fuses`, several passes go in one launch where the mask is small enough for that to pay.
void plan_strips(Plan& plan, const LaneJob& job, bool fuses);

/// These two throw InputError if they do not suit the mask.
void plan_low_rank(Plan& plan, const LaneJob& job);
void plan_transform(Plan& plan, const LaneJob& job);

/// The geometry that they share.
struct Lanes {
    explicit Lanes(const DeviceLimits& limits, int most_lanes = 32);

    int stride() const { return lanes * group; }
    /// Sets the program and the work-groups, each with this many floats of scratch memory.
    void use(Plan& plan, const std::vector<std::string>& files, size_t scratch_floats,
             const DeviceLimits& limits) const;

    static constexpr int rows = 8;            ///< Tuned: the rows of sums that a lane holds in registers.
    static constexpr int gpu_tile_rows = 32;  ///< Guessed.
    int lanes, group;
};

/// A piece of one column of a mask (kernels/regions.h).
struct Run {
    int x, mirror, y;
    std::vector<uint32_t> words;
};

/// `words` has a column for every `samples_apart` samples. With `folds`, a column stands for its mirror image too.
std::vector<Run> runs_of(const cv::Mat_<int>& words, int samples_apart, bool skips_zeros, bool folds);
/// With short cuts if the picture is tame.
std::vector<Run> float_runs(const cv::Mat_<double>& weights, int channels, bool is_tame);
/// Cycles a vector: two multiply-adds a cycle, or the fetches, whichever takes longer.
double cost_of(const std::vector<Run>& runs, double fetch_cost);
void add_runs(Plan& plan, const std::vector<Run>& runs);

/// Cycles that a vector takes to be turned into samples and stored.
double storing_cost(const Plan& plan);

/// For kernels/regions.h: tiles of at most this size, and the scratch memory for them.
void plan_regions(Plan& plan, const Lanes& lanes, const std::string& file, cv::Size tile, int slack,
                  const DeviceLimits& limits);

}  // namespace passlens
