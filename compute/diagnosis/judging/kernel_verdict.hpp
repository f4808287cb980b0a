#pragma once

#include "compare/against.hpp"
#include "compare/causes.hpp"
#include "judging/kernel_job.hpp"

namespace passlens {

/// Where a user's kernel runs: on a device, or in the replay if there is an order.
struct Venue {
    std::string device;
    std::optional<Order> order;

    bool operator==(const Venue&) const = default;
};

struct KernelRun {
    Output output;
    std::string computed_by;  ///< "CPU: its name" or "replay, schedule serial"
};

/// A CUDA kernel is always replayed. Of several runs on a device, the time is the best.
/// Throws Incomplete if it does not finish.
KernelRun run_kernel(const Job& job, Venue venue, bool keep_frames, ReplayWorker& worker, const Control& control,
                     int runs = 1);

std::string replay_title(const Order& order);

/// A buffer of a wider type is shown and compared at the input's depth, where NaN becomes black and 1e9 white. This
/// makes the verdict differ if the buffer holds such samples.
Comparison with_lost_samples(Comparison comparison, const KernelJob& kernel, const Output& output);

/// Against the kernel's own `reference` or, with no stages, its lockstep result. Empty if the stages alone decide.
std::optional<Comparison> judge_without_stages(const KernelJob& kernel, const cv::Mat& picture, ReplayWorker& worker,
                                               const Control& control);

/// Against the stages. With none, against the kernel's own lockstep result.
Comparison judge_kernel(const KernelJob& kernel, const Output& output, const Venue& venue, ReplayWorker& worker,
                        const Control& control, const Announce& announce = {});

}  // namespace passlens
