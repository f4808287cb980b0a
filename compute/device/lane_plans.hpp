#pragma once

#include "device/plan.hpp"

// Plans for the kernels that work in lanes (kernels/lanes.h). Each fills in a plan whose arithmetic is already set, and
// whose `weights` are over the part of the divisor that is not applied last.
namespace passlens {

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
    explicit Lanes(const DeviceLimits& limits);

    int stride() const { return lanes * group; }
    /// Sets the program and the work-groups, each with this many floats of scratch memory.
    void use(Plan& plan, const std::vector<std::string>& files, size_t scratch_floats,
             const DeviceLimits& limits) const;

    int lanes, group, rows;
};

/// Cycles that a vector takes to be turned into samples and stored.
double storing_cost(const Plan& plan);

/// For kernels/regions.h: tiles of at most this size, and the scratch memory for them.
void plan_regions(Plan& plan, const std::string& file, cv::Size tile, int slack, const DeviceLimits& limits);

}  // namespace passlens
