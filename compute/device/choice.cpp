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
                (strategy == Strategy::transform && plans.back().cost < 14 + 0.7 * pass.mask.width))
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

/// Fusing pays where a pass waits for memory, and not for its sums.
bool should_fuse(const Plan& plan, const DeviceLimits& limits) {
    const bool is_cached = 2 * plan.shape.bytes() < (size_t{24} << 20);
    const double memory_cycles = static_cast<double>(CV_ELEM_SIZE1(plan.shape.depth)) * (is_cached ? 2.5 : 6);
    return limits.is_cpu && plan.cost < memory_cycles && plan.shape.bytes() > (1 << 20);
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

    const auto plain = std::ranges::find(plans, Strategy::cpu, &Plan::strategy);
    if (passes > 1 && plain != plans.end() && should_fuse(*plain, limits) && plain->cost < 1.3 * plans[0].cost)
        return Strategy::fused;
    if (device.specialise() == Specialise::in_background)
        for (const Plan& plan : plans)
            if (device.programs().find(plan.generic)) return plan.strategy;
    return plans[0].strategy;
}

}  // namespace passlens
