// Stands in for the GPU of a program that `passlens build` made.
#include "live/live_device.hpp"
#include "system/child_process.hpp"

int main() {
    using namespace passlens;
    live::Device device;
    answer_parent(
        [&](const std::string& request) { return live::encode(device.answer(live::decode_request(request))); });
}
