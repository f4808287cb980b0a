// Mask columns as the runs of kernels/regions.h.
#include "device/lane_plans.hpp"

namespace passlens {
namespace {

/// Guessed: a shorter gap of zeros costs less than starting a new run.
constexpr int least_gap = 3;
/// Hardware: a core has two vector units.
constexpr double multiply_adds_a_cycle = 2;
/// Guessed: the share of the shorter of fetching and adding that the longer does not hide, and the cycles a vector
/// that starting a run takes.
constexpr double unhidden_share = 0.25, run_start_cost = 0.2;

/// The kernels have runs of 1, 3, 4, 5 and 7 weights. This is the first piece of a longer one.
size_t first_piece(size_t length) {
    constexpr size_t pieces[] = {0, 1, 1, 3, 4, 5, 3, 7, 4, 5, 5, 7, 7, 5, 7, 5};
    return length < std::size(pieces) ? pieces[length] : 7;
}

std::vector<Run> in_pieces(const std::vector<Run>& runs) {
    std::vector<Run> pieces;
    for (const Run& run : runs)
        for (size_t done = 0; done < run.words.size(); done += pieces.back().words.size()) {
            const auto words = std::span(run.words).subspan(done, first_piece(run.words.size() - done));
            pieces.push_back({run.x, run.mirror, run.y + static_cast<int>(done), {words.begin(), words.end()}});
        }
    return pieces;
}

}  // namespace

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
    return in_pieces(runs);
}

std::vector<Run> float_runs(const cv::Mat_<double>& weights, int channels, bool is_tame) {
    cv::Mat floats;
    weights.convertTo(floats, CV_32F);
    return runs_of(cv::Mat(floats.size(), CV_32S, floats.data), channels, is_tame, is_tame);
}

double cost_of(const std::vector<Run>& runs, double fetch_cost) {
    double cost = 0;
    for (const Run& run : runs) {
        const auto length = static_cast<double>(run.words.size());
        const double adds = length / multiply_adds_a_cycle;
        // Counted: each row under a run, or under both of a folded one, is fetched once for all rows of sums.
        const double fetches = (length + Lanes::rows - 1) / Lanes::rows * (run.mirror < 0 ? 1 : 2) * fetch_cost;
        cost += std::max(adds, fetches) + std::min(adds, fetches) * unhidden_share + run_start_cost;
    }
    return cost;
}

void add_runs(Plan& plan, const std::vector<Run>& runs) {
    plan.add(static_cast<int>(runs.size()));
    for (const Run& run : runs) {
        for (const int word : {run.x, run.mirror, run.y, static_cast<int>(run.words.size())}) plan.add(word);
        plan.table.insert(plan.table.end(), run.words.begin(), run.words.end());
    }
}

}  // namespace passlens
