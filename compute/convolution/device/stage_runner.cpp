#include "device/stage_runner.hpp"

#include "device/weighted_runner.hpp"
#include "filter/alpha.hpp"

namespace passlens {

const cl::Buffer& Scratchpad::at_least(size_t wanted, const Device& device) {
    if (bytes < wanted) *this = {device.new_buffer("The scratch memory", wanted), wanted};
    return buffer;
}

Plan plan_stage(Method method, Shape shape, const Pass& pass, const DeviceLimits& limits) {
    if (!pass.weighs_colours()) return plan_pass(method, shape, pass, limits);
    return plan_plain_pass(method, weighing_band(shape, pass, limits), Weighing(pass).passes.back(), limits);
}

std::unique_ptr<StageRunner> runner_for(const StageJob& job, Workplace& place) {
    if (job.pass.weighs_colours()) return std::make_unique<WeightedRunner>(job, place);
    return std::make_unique<PassRunner>(job, place);
}

}  // namespace passlens
