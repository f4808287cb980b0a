#include "judging/guarded_run.hpp"

#include "opencl/catalogue.hpp"

namespace passlens {
namespace {

bool outlasts_replay(const Recording& recording, ReplayWorker& worker, const Control& control) {
    try {
        return worker.replay(recording, {.find_faults = false}, control).ran_out_of_time;
    } catch (const Error&) {
        // Unless its worker had to be ended, the replay failed for reasons of its own.
        return control.time_limit && control.clock.seconds() >= *control.time_limit;
    }
}

}  // namespace

DeviceRuns run_if_it_ends(const DeviceRequest& request, ReplayWorker& worker, const Control& control) {
    const DeviceInfo& device = choose_device(request.device);
    if (device.limits.is_cpu && !device.is_gpu) return run_on_device(request, control);
    if (outlasts_replay(request.recording, worker, control))
        throw Incomplete(
            "The kernel was not sent to {}: its replay did not finish in {:g} s, and an endless loop there would "
            "freeze "
            "the desktop. Look for a loop that never ends. If there is none, use a smaller image or allow more with "
            "--timeout.",
            device.name, control.time_limit.value_or(0));
    return run_on_device(request, {control.stop, control.time_limit});
}

}  // namespace passlens
