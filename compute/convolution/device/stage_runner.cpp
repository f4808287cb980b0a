#include "device/stage_runner.hpp"

#include "device/weighted_runner.hpp"

namespace passlens {

const cl::Buffer& Scratchpad::at_least(size_t wanted, const Device& device) {
    if (bytes < wanted) *this = {device.new_buffer("The scratch memory", wanted), wanted};
    return buffer;
}

std::unique_ptr<StageRunner> runner_for(const StageJob& job, Workplace& place) {
    if (job.pass.weighs_colours()) return std::make_unique<WeightedRunner>(job, place);
    return std::make_unique<PassRunner>(job, place);
}

}  // namespace passlens
