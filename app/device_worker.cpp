// Runs a user's kernel on an OpenCL device, so that its crash or endless loop ends only this process.
#include "execute/execute.hpp"
#include "worker/process.hpp"

int main() {
    using namespace passlens;
    return serve([](const Question& question) { return execute(std::get<DeviceRequest>(question)); });
}
