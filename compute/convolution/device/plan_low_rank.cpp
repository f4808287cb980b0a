// The table and the tiles of kernels/low_rank.cl.
#include "device/factors.hpp"
#include "device/lane_plans.hpp"
#include "filter/spread.hpp"

namespace passlens {
namespace {

constexpr int most_rank = 16;
constexpr int comb = 4;
constexpr double comb_cost = 4.5;
constexpr int cpu_span = 3072, gpu_span = 1024;
/// The rows under the mask, and the strip, should stay in a core's second cache.
constexpr int cached_bytes = 512 << 10;

struct StripTap {
    int plane, x;
    double weight;
};

std::optional<Factors> factors_for(const Plan& plan, const LaneJob& job) {
    const cv::Mat_<double>& weights = job.weights[0];
    const int rank = std::clamp(std::min(weights.rows, weights.cols) / 2, 1, most_rank);
    if (plan.has_whole_sums)
        if (auto whole = whole_factors(weights, rank);
            whole && cv::sum(whole->magnitudes())[0] * full_scale(plan.shape.depth) <= 0x1p24)
            return whole;
    if (job.pass.is_exact(plan.shape.depth)) return std::nullopt;
    return float_factors(weights, rank, job.is_tame);
}

/// A row of equal weights, from planes that hold sums of 1, 4, 16 and so on of its columns.
std::vector<StripTap> box_taps(int width, int combs, double weight) {
    std::vector<StripTap> taps;
    for (int plane = combs, x = 0; plane >= 0; --plane)
        for (const int span = 1 << (2 * plane); x + span <= width; x += span) taps.push_back({plane, x, weight});
    return taps;
}

/// Room for the widest halo, and such that the rows start in different sets of the cache.
int strip_pitch(int span) {
    return span + 1024 + 144;
}

void plan_whole_box(Plan& plan, const LaneJob& job) {
    const cv::Mat_<double>& weights = job.weights[0];

    plan.table.clear();
    plan.add(weights(0, 0));
    plan.cost = storing_cost(plan) + 11 + (weights.cols + weights.rows) / 40.0;
    plan.arguments.strip_floats = (Lanes::rows + 1) * strip_pitch(cpu_span);
    plan.generic.options += fmt::format(" -DSTRIP_PITCH={}", strip_pitch(cpu_span));
    const Lanes lanes(job.limits, 16);
    plan_regions(plan, lanes, "box.cl", {cpu_span, std::max(256, 8 * weights.rows)}, lanes.lanes, job.limits);
}

int combs_for(int width) {
    const auto cost = [&](int combs) {
        return combs * comb_cost + static_cast<double>(box_taps(width, combs, 1).size());
    };
    return std::ranges::min({0, 1, 2, 3}, {}, cost);
}

}  // namespace

void plan_low_rank(Plan& plan, const LaneJob& job) {
    if (job.pass.pair) throw InputError("The strategy \"low-rank\" takes one mask, not a pair.");
    const Lanes lanes(job.limits);
    const cv::Mat_<double>& weights = job.weights[0];
    const bool is_flat = cv::countNonZero(weights != weights(0, 0)) == 0;
    if (is_flat && plan.shape.depth != CV_32F && job.limits.has_wide_vectors) return plan_whole_box(plan, job);
    const bool is_box = is_flat && job.is_tame && weights.rows >= Lanes::rows;
    const auto factors =
        is_box ? Factors{cv::Mat_<double>(weights.rows, 1, 1.0), weights.row(0)} : factors_for(plan, job);
    if (!factors)
        throw InputError("The strategy \"low-rank\" needs a mask that is the sum of a few columns times rows.");

    std::vector<StripTap> taps;
    for (int plane = 0; plane < factors->rank(); ++plane)
        for (int x = 0; x < weights.cols; ++x)
            if (factors->rows(plane, x) != 0 || !job.is_tame) taps.push_back({plane, x, factors->rows(plane, x)});
    const int combs = is_box ? combs_for(weights.cols) : 0;
    if (is_box) taps = box_taps(weights.cols, combs, weights(0, 0));
    std::vector<std::vector<Run>> columns;
    double column_cost =
        combs * comb_cost + (!is_box                      ? 0
                             : plan.shape.depth == CV_32F ? std::min((weights.rows + 16) / 5.0, 5 + weights.rows / 20.0)
                                                          : 3);
    for (int column = 0; column < factors->rank(); ++column) {
        columns.push_back(is_box ? std::vector<Run>() : float_runs(factors->columns.col(column), 0, job.is_tame));
        column_cost += cost_of(columns.back(), 1) + (plan.shape.depth == CV_32F ? 4 : 1.5);
    }
    // A running sum of floats carries its rounding along, so it may not run far.
    const int float_strips = weights.total() >= min_spreading_taps && weights.rows > 2 * Lanes::rows ? 4 : 1;
    plan.arguments.variant = !is_box ? 0 : plan.shape.depth == CV_32F ? float_strips : INT_MAX;
    if (plan.shape.depth == CV_32F) plan.spread = factors->spread;
    plan.depends_on_position = (is_box && plan.shape.depth == CV_32F) || plan.spread > 0;

    const int planes = factors->rank() + combs;
    const int halo = (weights.cols - 1) * plan.shape.channels;
    const int column_bytes = (weights.rows + Lanes::rows) * CV_ELEM_SIZE1(plan.shape.depth) + 4 * Lanes::rows * planes;
    const int span = job.limits.is_cpu
                         ? std::clamp(std::max(cached_bytes / column_bytes - halo, 3 * halo) / 64 * 64, 512, cpu_span)
                         : gpu_span;
    const int pitch = strip_pitch(job.limits.is_cpu ? cpu_span : gpu_span);
    plan.cost = storing_cost(plan) + column_cost * (1 + 1.0 * halo / std::min(span, plan.shape.row_samples())) +
                static_cast<double>(taps.size());

    plan.table.clear();
    for (const int count : {factors->rank(), combs, static_cast<int>(taps.size())}) plan.add(count);
    for (const StripTap& tap : taps) {
        plan.add(tap.plane * lanes.rows * pitch + tap.x * plan.shape.channels);
        plan.add(tap.weight);
    }
    for (const std::vector<Run>& runs : columns) add_runs(plan, runs);

    plan.arguments.strip_floats = planes * lanes.rows * pitch;
    plan.generic.options += fmt::format(" -DSTRIP_PITCH={} -DCOMB={}", pitch, comb);
    plan_regions(plan, lanes, "low_rank.cl", {span, job.limits.is_cpu ? std::max(128, 4 * weights.rows) : 32},
                 lanes.lanes, job.limits);
}

}  // namespace passlens
