// The table and the tiles of kernels/strips.cl.
#include "device/lane_plans.hpp"

namespace passlens {
namespace {

constexpr int packed_columns = 4;
constexpr int packed_load_bytes = 64;
/// Fusing stops when the halo is this many rows in all.
constexpr int most_fused_halo = 16;
constexpr int most_fused_passes = 8;
/// Two tiles, with their halos, fit a core's second cache.
constexpr int fused_tile_bytes = 288 << 10;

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
        double cost = cost_of(runs, 1.1);
        if (can_pack && plan.has_whole_sums && arguments.start == 0 && cv::norm(weights, cv::NORM_INF) <= INT8_MAX)
            if (std::vector<Run> packed = packed_runs(weights, shape.channels); cost_of(packed, 0.7) < cost) {
                runs = std::move(packed);
                cost = cost_of(runs, 0.7);
                arguments.variant = 1;
            }
        plan.cost += cost;
        add_runs(plan, runs);
    }

    const cv::Point reach = job.pass.reach();
    if (fuses)
        plan.fused_passes = std::min(most_fused_halo / std::max({2 * reach.x, 2 * reach.y, 2}) + 1, most_fused_passes);
    cv::Size tile = job.limits.is_cpu ? cv::Size(8192, 128) : cv::Size(4 * lanes.group, 32);
    if (plan.fused_passes > 1 && job.limits.is_cpu) tile = {fused_tile_bytes / 96 / CV_ELEM_SIZE1(shape.depth), 96};
    plan_regions(plan, lanes, "strips.cl", tile, can_pack ? packed_load_bytes - lanes.lanes : 0, job.limits);
}

}  // namespace passlens
