// The table and the tiles of kernels/strips.cl.
#include "device/lane_plans.hpp"

namespace passlens {
namespace {

/// Hardware: one AVX-512 VNNI instruction multiplies four bytes a lane, out of one register's load.
constexpr int packed_columns = 4, packed_load_bytes = 64;
/// Guessed: the cycles of one fetch of a vector, as floats and as packed bytes.
constexpr double float_fetch_cost = 1.1, packed_fetch_cost = 0.7;
/// Guessed: fusing stops when the halo is this many rows in all, or at this many passes.
constexpr int most_fused_halo = 16, most_fused_passes = 8;
/// Guessed: two fused tiles, with their halos, fit a core's second cache.
constexpr int fused_tile_bytes = 288 << 10, fused_tile_rows = 96;
/// Guessed: the size of other tiles.
constexpr int cpu_tile_samples = 8192, cpu_tile_rows = 128, gpu_tile_samples_an_item = 4;

std::vector<Run> packed_runs(const cv::Mat_<double>& weights, int channels) {
    cv::Mat bytes = cv::Mat::zeros(weights.rows, static_cast<int>(cv::alignSize(weights.cols, packed_columns)), CV_8S);
    weights.convertTo(bytes.colRange(0, weights.cols), CV_8S);
    return runs_of(cv::Mat(bytes.rows, bytes.cols / packed_columns, CV_32S, bytes.data), packed_columns * channels,
                   true, false);
}

}  // namespace

void plan_strips(Plan& plan, const LaneJob& job, bool fuses) {
    const Lanes lanes(job.limits, job.pass.pair ? 16 : 32);  // A pair holds two sets of sums.
    const Shape& shape = plan.shape;
    PassArguments& arguments = plan.arguments;
    const bool can_pack = job.limits.has_byte_products && lanes.lanes == 32 && shape.depth == CV_8U && !job.pass.pair;
    if (can_pack) plan.generic.options += " -DPACKED";

    plan.table.clear();
    plan.cost = storing_cost(plan);
    for (const cv::Mat_<double>& weights : job.weights) {
        std::vector<Run> runs = float_runs(weights, shape.channels, job.is_tame);
        double cost = cost_of(runs, float_fetch_cost);
        if (can_pack && plan.has_whole_sums && arguments.start == 0 && cv::norm(weights, cv::NORM_INF) <= INT8_MAX)
            if (std::vector<Run> packed = packed_runs(weights, shape.channels);
                cost_of(packed, packed_fetch_cost) < cost) {
                runs = std::move(packed);
                cost = cost_of(runs, packed_fetch_cost);
                arguments.is_packed = 1;
            }
        plan.cost += cost;
        add_runs(plan, runs);
    }

    const cv::Point reach = job.pass.reach();
    if (fuses)
        plan.fused_passes = std::min(most_fused_halo / std::max({2 * reach.x, 2 * reach.y, 2}) + 1, most_fused_passes);
    cv::Size tile = job.limits.is_cpu ? cv::Size(cpu_tile_samples, cpu_tile_rows)
                                      : cv::Size(gpu_tile_samples_an_item * lanes.group, Lanes::gpu_tile_rows);
    if (plan.fused_passes > 1 && job.limits.is_cpu)
        tile = {fused_tile_bytes / fused_tile_rows / CV_ELEM_SIZE1(shape.depth), fused_tile_rows};
    plan_regions(plan, lanes, "strips.cl", tile, can_pack ? packed_load_bytes - lanes.lanes : 0, job.limits);
}

}  // namespace passlens
