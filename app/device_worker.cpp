// Runs a user's kernel on an OpenCL device, so that its crash or endless loop ends only this process.
#include "device/driver_cache.hpp"
#include "execute/execute.hpp"
#include "worker/process.hpp"

int main() {
    using namespace passlens;
    name_driver_cache("kernels");
    return serve([](const Question& question) {
        DeviceRuns runs = execute(std::get<DeviceRequest>(question));
        seal_driver_cache();
        return runs;
    });
}
