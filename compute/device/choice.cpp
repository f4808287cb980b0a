#include "device/choice.hpp"

#include "filter/spread.hpp"

namespace passlens {
namespace {

/// Estimates for CPUs have been held against measurements, and those for GPUs have not.
constexpr double cpu_doubt = 1.5, gpu_doubt = 6;

/// In the order of their estimates.
std::vector<Plan> suitable_plans(Shape shape, const Pass& pass, bool is_tame, const DeviceLimits& limits) {
    std::vector<Plan> plans{plan_pass({limits.is_cpu ? Strategy::cpu : Strategy::gpu, is_tame}, shape, pass, limits)};
    for (const Strategy strategy : {Strategy::low_rank, Strategy::transform, Strategy::cpu}) try {
            // Even its transforms alone would take longer, and its table is not worth making.
            if (strategy == plans[0].strategy ||
                (strategy == Strategy::transform && plans.back().cost < 20 + 0.8 * pass.mask.width))
                continue;
            plans.push_back(plan_pass({strategy, is_tame}, shape, pass, limits));
        } catch (const InputError&) {
            continue;
        }
    std::ranges::stable_sort(plans, {}, &Plan::cost);
    return plans;
}

size_t count_contenders(const std::vector<Plan>& plans, const DeviceLimits& limits) {
    return std::ranges::count_if(
        plans, [&](const Plan& plan) { return plan.cost <= plans[0].cost * (limits.is_cpu ? cpu_doubt : gpu_doubt); });
}

/// Fusing pays where a pass waits for memory or for its launch, more than the halo costs.
bool should_fuse(const Plan& fused, const Plan& best, int passes, const DeviceLimits& limits) {
    constexpr double launch_cycles = 45'000;
    constexpr double with_halo = 1.25;
    const double vectors_a_core =
        1.0 * fused.shape.row_samples() * fused.shape.height / limits.float_lanes / limits.compute_units;
    const double waiting =
        CV_ELEM_SIZE1(fused.shape.depth) * (fused.arguments.is_large != 0 ? 1.75 : 1) + launch_cycles / vectors_a_core;
    // Rows a multiple of 4 kB apart fight for one set of the first cache. A tile's rows never are.
    const double unfused = best.cost * (fused.shape.row_bytes() % 4096 == 0 ? 1.4 : 1);
    return fused.cost * with_halo + waiting / std::min(passes, fused.fused_passes) < unfused + waiting;
}

}  // namespace

std::vector<Plan> contenders(Shape shape, const Pass& pass, bool is_tame, const DeviceLimits& limits) {
    std::vector<Plan> plans = suitable_plans(shape, pass, is_tame, limits);
    plans.resize(count_contenders(plans, limits));
    return plans;
}

Strategy fastest_strategy(Device& device, Shape shape, const Pass& pass, bool is_tame, int passes) {
    const DeviceLimits& limits = device.info().limits;
    std::vector<Plan> plans = suitable_plans(shape, pass, is_tame, limits);
    const auto close = std::span(plans).first(count_contenders(plans, limits));
    const auto measured = [&](const Plan& plan) { return device.timings().find(plan); };
    if (std::ranges::all_of(close, [&](const Plan& plan) { return measured(plan).has_value(); }))
        std::ranges::stable_sort(close, {}, measured);
    std::erase_if(plans, [&](const Plan& plan) { return std::isinf(measured(plan).value_or(0)); });
    if (plans.empty()) return Strategy::direct;

    if (limits.is_cpu && passes > 1 && std::max(pass.reach().x, pass.reach().y) <= 4 &&
        std::ranges::count(plans, Strategy::cpu, &Plan::strategy) > 0 &&
        should_fuse(plan_pass({Strategy::fused, is_tame}, shape, pass, limits), plans[0], passes, limits))
        return Strategy::fused;
    if (device.specialise() != Specialise::in_background) return plans[0].strategy;
    // The program that takes any mask is compiled first, so that no later edit has to wait for one.
    const auto general = std::ranges::find(plans, limits.is_cpu ? Strategy::cpu : Strategy::gpu, &Plan::strategy);
    if (general != plans.end() && !device.programs().find(general->generic)) return general->strategy;
    const auto ready =
        std::ranges::find_if(plans, [&](const Plan& plan) { return device.programs().find(plan.generic).has_value(); });
    return (ready != plans.end() ? *ready : plans[0]).strategy;
}

}  // namespace passlens
