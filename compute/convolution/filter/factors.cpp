#include "filter/factors.hpp"

#include "filter/spread.hpp"

namespace passlens {
namespace {

constexpr double float_step = 0x1p-24;
/// Large masks may round far more than this by the bound, but a plain sum never does.
constexpr double most_residual_steps = 32;

/// Takes the product through the largest weight that is left out of `rest`, and adds it to the factors.
void peel(cv::Mat_<double>& rest, Factors& factors) {
    cv::Point pivot;
    cv::minMaxLoc(cv::abs(rest), nullptr, nullptr, nullptr, &pivot);
    // A column whose magnitudes sum to 1 cannot make a sample overflow.
    const double scale = std::max(cv::norm(rest.col(pivot.x), cv::NORM_L1), DBL_MIN);
    const cv::Mat_<double> column = rest.col(pivot.x) / scale;
    const cv::Mat_<double> row = rest.row(pivot.y) * (rest(pivot) == 0 ? 0 : scale / rest(pivot));
    rest -= column * row;
    factors.rows.push_back(row);
    if (factors.columns.empty())
        factors.columns = column;
    else
        cv::hconcat(factors.columns, column, factors.columns);
}

}  // namespace

std::optional<Factors> float_factors(const cv::Mat_<double>& weights, int most_rank, bool may_spread) {
    const auto taps = static_cast<double>(weights.total());
    const cv::Mat_<double> sizes = cv::abs(weights);
    const double spare = may_spread && weights.total() >= min_spreading_taps ? spread_error * cv::sum(sizes)[0] : 0;
    cv::Mat_<double> rest = weights.clone();
    for (Factors factors; factors.rank() < most_rank;) {
        peel(rest, factors);
        if (cv::norm(rest, cv::NORM_L1) > most_residual_steps * float_step * cv::sum(sizes)[0]) continue;
        const double roundings = weights.rows + weights.cols * factors.rank() + 6;
        const cv::Mat excess = cv::abs(rest) + (roundings * factors.magnitudes() - (taps + 10) * sizes) * float_step;
        factors.spread = cv::sum(cv::max(excess, 0))[0];
        if (factors.spread <= spare) return factors;
    }
    return std::nullopt;
}

/// Euclid's algorithm on whole rows: each is shortened by multiples of the others, until those that depend on the rest
/// are zero.
std::optional<Factors> whole_factors(const cv::Mat_<double>& weights, int most_rank) {
    Factors trial;
    cv::Mat_<double> rest = weights.clone();
    while (trial.rank() < most_rank && cv::norm(rest, cv::NORM_INF) > 1e-6) peel(rest, trial);
    if (cv::norm(rest, cv::NORM_INF) > 1e-6) return std::nullopt;

    cv::Mat_<double> rows = weights.clone();
    cv::Mat_<double> shares = cv::Mat::eye(weights.rows, weights.rows, CV_64F);
    for (bool shortened = true; std::exchange(shortened, false);)
        for (int by = 0; by < rows.rows; ++by) {
            const double length = rows.row(by).dot(rows.row(by));
            for (int row = 0; length > 0 && row < rows.rows; ++row) {
                const double ratio = rows.row(row).dot(rows.row(by)) / length;
                if (row == by || std::abs(ratio) <= 0.5) continue;
                rows.row(row) -= std::round(ratio) * rows.row(by);
                shares.row(by) += std::round(ratio) * shares.row(row);
                shortened = true;
            }
        }

    Factors factors;
    for (int row = 0; row < rows.rows; ++row)
        if (cv::countNonZero(rows.row(row)) > 0) {
            factors.rows.push_back(rows.row(row));
            factors.columns.push_back(shares.row(row));
        }
    if (factors.rank() == 0 || factors.rank() > most_rank) return std::nullopt;
    factors.columns = factors.columns.t();
    return factors;
}

}  // namespace passlens
