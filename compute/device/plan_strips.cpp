// The table and the tiles of kernels/strips.cl.
#include "device/lane_plans.hpp"

namespace passlens {
namespace {

/// A shorter gap of zeros costs less than starting a new run.
constexpr int least_gap = 3;
constexpr int packed_columns = 4;
constexpr int packed_load_bytes = 32;
/// Fusing stops when the halo is this many rows in all.
constexpr int most_fused_halo = 16;
/// Two tiles, with their halos, fit a core's second cache.
constexpr int fused_tile_bytes = 288 << 10;

struct Run {
    int x, mirror, y;
    std::vector<uint32_t> words;
};

/// `words` has a column for each `columns` of the mask's.
std::vector<Run> runs_of(const cv::Mat_<int>& words, int samples_apart, bool skips_zeros, bool folds) {
    std::vector<Run> runs;
    const auto is_mirrored = [&](int x) {
        return folds && cv::countNonZero(words.col(x) != words.col(words.cols - 1 - x)) == 0;
    };
    for (int x = 0; x < words.cols; ++x) {
        const int mirror = words.cols - 1 - x;
        const bool is_folded = mirror != x && is_mirrored(x);
        if (is_folded && mirror < x) continue;
        for (int y = 0, last = -least_gap - 1; y < words.rows; ++y) {
            if (skips_zeros && words(y, x) == 0) continue;
            if (y - last > least_gap) runs.push_back({x * samples_apart, is_folded ? mirror * samples_apart : -1, y});
            runs.back().words.resize(y - runs.back().y);
            runs.back().words.push_back(words(y, x));
            last = y;
        }
    }
    return runs;
}

std::vector<Run> float_runs(const cv::Mat_<double>& weights, int channels, bool is_tame) {
    cv::Mat floats;
    weights.convertTo(floats, CV_32F);
    return runs_of(cv::Mat(floats.size(), CV_32S, floats.data), channels, is_tame, is_tame);
}

std::vector<Run> packed_runs(const cv::Mat_<double>& weights, int channels) {
    cv::Mat bytes = cv::Mat::zeros(weights.rows, static_cast<int>(cv::alignSize(weights.cols, packed_columns)), CV_8S);
    weights.convertTo(bytes.colRange(0, weights.cols), CV_8S);
    return runs_of(cv::Mat(bytes.rows, bytes.cols / packed_columns, CV_32S, bytes.data), packed_columns * channels,
                   true, false);
}

/// Cycles a vector: two multiply-adds a cycle, or one fetch, whichever takes longer.
double cost_of(const std::vector<Run>& runs, int rows, double fetch_cost) {
    double cost = 0;
    for (const Run& run : runs) {
        const auto length = static_cast<double>(run.words.size());
        const double fetches = (length + rows - 1) / rows * (run.mirror < 0 ? 1 : 2) * fetch_cost;
        cost += std::max(length / 2, fetches) + std::min(length / 2, fetches) / 4 + 0.2;
    }
    return cost;
}

}  // namespace

void plan_strips(Plan& plan, const LaneJob& job, bool fuses) {
    const Lanes lanes(job.limits);
    const Shape& shape = plan.shape;
    PassArguments& arguments = plan.arguments;
    const bool can_pack = job.limits.has_byte_products && lanes.lanes == 16 && shape.depth == CV_8U && !job.pass.pair;
    if (can_pack) plan.generic.options += " -DPACKED";

    plan.table.clear();
    plan.cost = storing_cost(plan);
    for (const cv::Mat_<double>& weights : job.weights) {
        std::vector<Run> runs = float_runs(weights, shape.channels, job.is_tame);
        double cost = cost_of(runs, lanes.rows, shape.depth == CV_32F ? 1 : 1.1);
        if (can_pack && plan.has_whole_sums && arguments.start == 0 && cv::norm(weights, cv::NORM_INF) <= INT8_MAX)
            if (std::vector<Run> packed = packed_runs(weights, shape.channels);
                cost_of(packed, lanes.rows, 0.7) < cost) {
                runs = std::move(packed);
                cost = cost_of(runs, lanes.rows, 0.7);
                arguments.variant = 1;
            }
        plan.cost += cost;
        plan.add(static_cast<int>(runs.size()));
        for (const Run& run : runs) {
            for (const int word : {run.x, run.mirror, run.y, static_cast<int>(run.words.size())}) plan.add(word);
            plan.table.insert(plan.table.end(), run.words.begin(), run.words.end());
        }
    }

    const cv::Point reach = job.pass.reach();
    if (fuses) plan.fused_passes = std::min(most_fused_halo / std::max({2 * reach.x, 2 * reach.y, 2}) + 1, 8);
    cv::Size tile = job.limits.is_cpu ? cv::Size(8192, 128) : cv::Size(4 * lanes.group, 32);
    if (plan.fused_passes > 1 && job.limits.is_cpu) tile = {fused_tile_bytes / 96 / CV_ELEM_SIZE1(shape.depth), 96};
    plan_regions(plan, "strips.cl", tile, can_pack ? packed_load_bytes - lanes.lanes : 0, job.limits);
}

}  // namespace passlens
