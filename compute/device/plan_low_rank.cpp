// The table and the tiles of kernels/low_rank.cl.
#include "device/factors.hpp"
#include "device/lane_plans.hpp"

namespace passlens {
namespace {

constexpr int most_rank = 16;
constexpr int most_cpu_span = 3072;
/// A strip of this many floats a row stays in the first cache.
constexpr int cached_floats = 896;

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

/// The taps of a row of ones, on single columns and on sums of `comb` of them.
std::vector<StripTap> box_taps(int width, int comb, double weight) {
    std::vector<StripTap> taps;
    int x = 0;
    for (; comb > 1 && x + comb <= width; x += comb) taps.push_back({1, x, weight});
    for (; x < width; ++x) taps.push_back({0, x, weight});
    return taps;
}

/// Returns the cycles that the columns take.
double plan_box(Plan& plan, const cv::Mat_<double>& weights, int rows, std::vector<StripTap>& taps) {
    const auto cost = [&](int comb) {
        return (comb > 1 ? comb + 1.5 : 0) + static_cast<double>(box_taps(weights.cols, comb, 1).size());
    };
    int comb = 1;
    for (int other = 2; other < weights.cols; ++other)
        if (cost(other) < cost(comb)) comb = other;
    plan.arguments.variant = comb;
    plan.depends_on_position = plan.shape.depth == CV_32F;
    taps = box_taps(weights.cols, comb, weights(0, 0));
    return (plan.shape.depth == CV_32F ? (weights.rows + 2.0 * rows) / rows * 1.5 : 3) + (comb > 1 ? comb + 1.5 : 0);
}

}  // namespace

void plan_low_rank(Plan& plan, const LaneJob& job) {
    if (job.pass.pair) throw InputError("The strategy \"low-rank\" takes one mask, not a pair.");
    const Lanes lanes(job.limits);
    const cv::Mat_<double>& weights = job.weights[0];
    const bool is_box = job.is_tame && weights.rows >= lanes.rows && cv::countNonZero(weights != weights(0, 0)) == 0;
    const auto factors =
        is_box ? Factors{cv::Mat_<double>(weights.rows, 1, 1.0), weights.row(0)} : factors_for(plan, job);
    if (!factors)
        throw InputError("The strategy \"low-rank\" needs a mask that is the sum of a few columns times rows.");

    std::vector<StripTap> taps;
    for (int plane = 0; plane < factors->rank(); ++plane)
        for (int x = 0; x < weights.cols; ++x)
            if (factors->rows(plane, x) != 0 || !job.is_tame) taps.push_back({plane, x, factors->rows(plane, x)});
    const double column_cost =
        is_box ? plan_box(plan, weights, lanes.rows, taps) : factors->rank() * (weights.rows * 0.55 + 1.5);

    const int planes = plan.arguments.variant > 1 ? 2 : factors->rank();
    const int halo = (weights.cols - 1) * plan.shape.channels;
    const int most_span = job.limits.is_cpu ? most_cpu_span : 4 * lanes.group + 512;
    const int span = std::clamp(std::max(cached_floats / planes - halo, 8 * halo), 512, most_span) / 64 * 64;
    // Rows of the strip start in different sets of the cache.
    const int pitch = most_span + 1024 + 144;
    plan.cost = storing_cost(plan) + column_cost * (1 + 1.0 * halo / std::min(span, plan.shape.row_samples())) +
                static_cast<double>(taps.size());

    plan.table.clear();
    plan.add(factors->rank());
    for (const double weight : cv::Mat_<double>(factors->columns.t())) plan.add(weight);
    plan.add(static_cast<int>(taps.size()));
    for (const StripTap& tap : taps) {
        plan.add(tap.plane * lanes.rows * pitch + tap.x * plan.shape.channels);
        plan.add(tap.weight);
    }
    plan.arguments.strip_floats = planes * lanes.rows * pitch;
    plan.generic.options += fmt::format(" -DSTRIP_PITCH={}", pitch);
    plan_regions(plan, "low_rank.cl", {span, job.limits.is_cpu ? std::max(128, 4 * weights.rows) : 32}, lanes.lanes,
                 job.limits);
}

}  // namespace passlens
