
#include "execute/device_program.hpp"
// Runs a user's kernel on an OpenCL device, so that its crash or endless loop ends only this process.
#include "execute/execute.hpp"
#include "opencl/driver_cache.hpp"
#include "workers/process.hpp"

int main() {
    using namespace passlens;
    name_driver_cache("kernels");
    serve([](const Question& question) {
        const auto* source = std::get_if<InspectRequest>(&question);
        Answer answer = source ? Answer(inspect_with_driver(source->source, source->device))
                               : execute(std::get<DeviceRequest>(question));
        seal_driver_cache();
        return answer;
    });
}
