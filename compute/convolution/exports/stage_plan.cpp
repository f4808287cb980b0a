#include "exports/stage_plan.hpp"

#include "filter/chain.hpp"

namespace passlens {
namespace {

/// As TILE and MAX_TILE_SIZE in resources/export/pass.h.
constexpr int tile_side = 16;
constexpr int max_tile_size = 7936;
/// With fewer, the fastest kind depends on the compiler, so the simplest is taken.
constexpr int least_arranged_weights = 9;

/// Doubles lose nothing that shows, so their factors may not either.
bool give_every_weight(const Factors& factors, const cv::Mat_<double>& weights) {
    return cv::countNonZero(cv::abs(factors.columns * factors.rows - weights) > cv::abs(weights) * 0x1p-44) == 0;
}

std::optional<Factors> factors_of(const Pass& pass, ExportTarget target) {
    if (pass.pair) return std::nullopt;
    const cv::Mat_<double> weights = cv::Mat(pass.mask.weights).reshape(1, pass.mask.height);
    if (has_whole_weights(pass)) return whole_factors(weights, 1);
    auto factors = float_factors(weights, 1, false);
    if (factors && target == ExportTarget::numpy && !give_every_weight(*factors, weights)) return std::nullopt;
    return factors;
}

/// The method, and why, in words that follow the mask's size.
std::pair<ExportMethod, std::string> choose_method(const Pass& pass, bool has_factors, ExportTarget target) {
    const int width = pass.mask.width;
    const int height = pass.mask.height;
    const int weights = width * height;
    if (has_factors && weights >= least_arranged_weights && weights > width + height)
        return {ExportMethod::separable,
                fmt::format("is a column times a row, so a sample takes {} products in place of {}", width + height,
                            weights)};
    const std::string whole = pass.pair     ? "is one of a pair"
                              : has_factors ? "would gain too little as a row and a column"
                                            : "is not a column times a row";
    if (target == ExportTarget::opencv) return {ExportMethod::direct, whole + ", so filter2D takes it whole"};
    if (target == ExportTarget::numpy) return {ExportMethod::direct, whole + ", so correlate2d takes it whole"};
    if (weights < least_arranged_weights)
        return {ExportMethod::direct, "is too small for a tile to be sure of gaining"};
    if ((tile_side + width - 1) * (tile_side + height - 1) > max_tile_size)
        return {ExportMethod::direct, whole + ", and its tile would not fit in 32 KB of local memory"};
    return {ExportMethod::tiled,
            fmt::format("{}, but its windows overlap, so each group loads its pixels only once", whole)};
}

}  // namespace

bool has_whole_weights(const Pass& pass) {
    return pass.mask.is_integer() && !pass.pair && pass.mask.absolute_sum() <= 0x1p24 && std::abs(pass.divisor) >= 1;
}

std::vector<StagePlan> plan_stages(const std::vector<Stage>& stages, ExportTarget target) {
    std::vector<StagePlan> plans;
    const Chain chain(stages, true);  // The program looks for transparency itself.
    for (const Chain::Span& span : chain.spans()) {
        const Pass& pass = span.pass;
        const std::optional<Factors> factors = factors_of(pass, target);
        const auto [method, why] = choose_method(pass, factors.has_value(), target);
        plans.push_back({span.stage + 1, pass, span.last - span.first, method, factors.value_or(Factors()),
                         fmt::format("Stage {} is {}: its {}x{} mask {}.", span.stage + 1, name_of(method),
                                     pass.mask.width, pass.mask.height, why)});
    }
    return plans;
}

}  // namespace passlens
