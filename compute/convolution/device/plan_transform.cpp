// The length and the table of kernels/transform.cl.
#include <bit>
#include <numbers>

#include "device/lane_plans.hpp"
#include "filter/spread.hpp"

namespace passlens {
namespace {

/// Guessed: the lengths that are tried.
constexpr int shortest = 32, longest = 1024;
/// Tuned: the complex sums that a lane holds, with AVX-512. Guessed: without.
constexpr int wide_vectors = 8, narrow_vectors = 4;

// Cycles for a vector of one row of the spectrum.
/// Counted: two multiply-adds for each column of the mask, which is a cycle. Guessed: the 15% on top.
constexpr double mask_column_cost = 1.15;
/// Guessed: for each level of both transforms, which is more in a long one.
constexpr double short_level_cost = 1.4, long_level_cost = 2;
constexpr int longest_short = 256;
/// Tuned: for reading samples and writing results.
constexpr double integer_traffic_cost = 18, float_traffic_cost = 24, large_float_traffic_cost = 36;
/// Guessed: the samples of the halo that slide to the front in one cycle.
constexpr double slid_samples_a_cycle = 96;
/// Tuned: the spectrum and weights that a core's second cache holds. Guessed: the slowdown beyond that.
constexpr double second_cache_bytes = 1100 << 10, uncached_slowdown = 1.15;

int bit_reversed(int index, int length) {
    int reversed = 0;
    for (int bit = 1; bit < length; bit *= 2) reversed = 2 * reversed + ((index & bit) != 0 ? 1 : 0);
    return reversed;
}

void fill_table(Plan& plan, const cv::Mat_<double>& weights, int length, bool rounds) {
    plan.table.clear();
    plan.add(cv::sum(weights)[0]);
    plan.add(rounds ? 1.0 : 0.0);
    for (int k = 0; k < length / 2; ++k) {
        plan.add(std::cos(2 * std::numbers::pi * k / length));
        plan.add(-std::sin(2 * std::numbers::pi * k / length));
    }
    cv::Mat_<double> columns(weights.cols, length, 0.0);
    cv::Mat(weights.t()).copyTo(columns.colRange(0, weights.rows));
    cv::Mat_<cv::Vec2d> spectra;
    cv::dft(columns, spectra, cv::DFT_ROWS | cv::DFT_COMPLEX_OUTPUT | cv::DFT_SCALE);
    // Conjugates, since a pass is a correlation.
    for (int k = 0; k < length; ++k)
        for (const cv::Vec2d& weight : cv::Mat_<cv::Vec2d>(spectra.col(bit_reversed(k, length)))) {
            plan.add(weight[0]);
            plan.add(-weight[1]);
        }
}

}  // namespace

void plan_transform(Plan& plan, const LaneJob& job) {
    const cv::Mat_<double>& weights = job.weights[0];
    if (job.pass.pair || weights.total() < min_spreading_taps)
        throw InputError("The strategy \"transform\" takes one mask of at least {} weights.", min_spreading_taps);
    if (!job.is_tame)
        throw InputError(
            "The strategy \"transform\" would spread this image's NaN, infinite or huge samples over their "
            "neighbours.");

    // Centred samples reach half their scale, and a sum can be made whole again if it is off by less than a half.
    const Shape& shape = plan.shape;
    const bool rounds_whole =
        plan.has_whole_sums && full_scale(shape.depth) / 2 * cv::norm(weights, cv::NORM_L1) * spread_error < 0.5;
    const bool splits = job.pass.is_exact(shape.depth) && !rounds_whole;
    const Lanes lanes(job.limits, 16);
    const int vectors = lanes.lanes == 16 ? wide_vectors : narrow_vectors;
    const auto halo = static_cast<int>(cv::alignSize((weights.cols - 1) * shape.channels, lanes.stride()));
    // An odd number of cache lines, so that a column's cells fall into different sets.
    const int pitch = (halo + vectors * lanes.stride() + 15) / 16 * 16 | 16;
    const auto rows_of = [&](int length) { return (length - weights.rows + 1) * (splits ? 1 : 2); };
    const double traffic_cost = shape.depth != CV_32F               ? integer_traffic_cost
                                : shape.bytes() > large_frame_bytes ? large_float_traffic_cost
                                                                    : float_traffic_cost;
    const auto cost_of = [&](int length) {
        const double bytes = 8.0 * length * (pitch + weights.cols);
        const double transforms = std::log2(length) * (length > longest_short ? long_level_cost : short_level_cost) *
                                      (1 + 1.0 * halo / shape.row_samples()) +
                                  traffic_cost;
        const double points = 2.0 * length * cv::divUp(shape.height, rows_of(length)) / shape.height;
        return points * (mask_column_cost * weights.cols + transforms + halo / slid_samples_a_cycle) *
                   (bytes > second_cache_bytes ? uncached_slowdown : 1) +
               storing_cost(plan);
    };
    int length = std::max<int>(shortest, std::bit_ceil<unsigned>(weights.rows + lanes.rows));
    for (int other = length; other <= longest; other *= 2)
        if (cost_of(other) < cost_of(length)) length = other;

    fill_table(plan, weights, length, rounds_whole || splits);
    plan.cost = cost_of(length);
    plan.depends_on_position = !rounds_whole && !splits;
    if (shape.depth == CV_32F) plan.spread = spread_error * cv::norm(weights, cv::NORM_L1);
    plan.arguments.splits_bytes = splits;
    plan.arguments.spectrum_pitch = pitch;
    plan.arguments.transform_length = length;
    plan.arguments.strip_floats = 2 * length * pitch;
    plan.group_output = {vectors * lanes.stride(), rows_of(length)};
    plan.kernel = "transform";
    plan.generic.options += fmt::format(" -DVECTORS={}", vectors);
    lanes.use(plan, {"transform.cl"}, plan.arguments.strip_floats, job.limits);
}

}  // namespace passlens
