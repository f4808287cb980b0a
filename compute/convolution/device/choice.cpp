#include "device/choice.hpp"

#include "device/weighted_runner.hpp"
#include "filter/alpha.hpp"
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

/// Whether the device's compiler takes all that the plan needs.
bool builds(Device& device, const Plan& plan, const Pass& pass) {
    return device.programs().builds(plan.generic) &&
           (plan.spread == 0 ||
            device.programs().builds(plan_pass({Strategy::cpu}, plan.shape, pass, device.info().limits).generic));
}

/// So that no edit in a window waits for the compiler: the program that takes any mask is compiled first, and others
/// are used once they are there.
void put_ready_first(std::vector<Plan>& plans, Device& device) {
    const auto is_ready = [&](const Plan& plan) { return device.programs().find(plan.generic).has_value(); };
    auto first = std::ranges::find(plans, device.info().limits.is_cpu ? Strategy::cpu : Strategy::gpu, &Plan::strategy);
    if (first == plans.end() || is_ready(*first)) first = std::ranges::find_if(plans, is_ready);
    if (first != plans.end()) std::rotate(plans.begin(), first, first + 1);
}

}  // namespace

std::vector<Plan> contenders(Shape shape, const Pass& pass, bool is_tame, const DeviceLimits& limits) {
    if (pass.weighs_colours())
        return contenders(weighing_band(shape, pass, limits), Weighing(pass).passes.back(), is_tame, limits);
    std::vector<Plan> plans = suitable_plans(shape, pass, is_tame, limits);
    plans.resize(pass.is_exact(shape.depth) ? count_contenders(plans, limits) : 1);
    return plans;
}

Strategy fastest_strategy(Device& device, Shape shape, const Pass& pass, bool is_tame, int passes) {
    const DeviceLimits& limits = device.info().limits;
    if (pass.weighs_colours())
        return fastest_strategy(device, weighing_band(shape, pass, limits), Weighing(pass).passes.back(), is_tame, 1);
    std::vector<Plan> plans = suitable_plans(shape, pass, is_tame, limits);
    const auto close = std::span(plans).first(count_contenders(plans, limits));
    const auto measured = [&](const Plan& plan) { return device.timings().find(plan); };
    // Strategies round differently, so times may decide only where all give the defined result.
    if (pass.is_exact(shape.depth) &&
        std::ranges::all_of(close, [&](const Plan& plan) { return measured(plan).has_value(); }))
        std::ranges::stable_sort(close, {}, measured);
    std::erase_if(plans, [&](const Plan& plan) { return std::isinf(measured(plan).value_or(0)); });

    if (limits.is_cpu && passes > 1 && std::max(pass.reach().x, pass.reach().y) <= 4 &&
        std::ranges::count(plans, Strategy::cpu, &Plan::strategy) > 0)
        if (Plan fused = plan_pass({Strategy::fused, is_tame}, shape, pass, limits);
            should_fuse(fused, plans[0], passes, limits))
            plans.insert(plans.begin(), std::move(fused));
    if (device.specialise() == Specialise::in_background && !plans.empty() && plans[0].strategy != Strategy::fused)
        put_ready_first(plans, device);
    const auto first = std::ranges::find_if(plans, [&](const Plan& plan) { return builds(device, plan, pass); });
    return first != plans.end() ? first->strategy : Strategy::direct;
}

}  // namespace passlens
