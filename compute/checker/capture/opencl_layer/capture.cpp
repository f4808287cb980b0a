#include "opencl_layer/capture.hpp"

namespace passlens::layer {
namespace {

struct Process {
    std::recursive_mutex enqueuing, capturing;
    Capture capture;
};

/// Never destroyed: programs call OpenCL from their own destructors, and a forked child's locks may be held.
Process* this_process = nullptr;

}  // namespace

void start_capture() {
    this_process = new Process();
}

Locked::Locked() : lock_(this_process->capturing), capture_(&this_process->capture) {}

std::unique_lock<std::recursive_mutex> lock_enqueuing() {
    return std::unique_lock(this_process->enqueuing);
}

MemoryPointer Capture::memory(cl_mem handle) const {
    const auto known = memories.find(handle);
    return known == memories.end() ? nullptr : known->second;
}

MemoryPointer Capture::shared_memory(const void* address) const {
    const auto* byte = static_cast<const uint8_t*>(address);
    auto next = shared_memories.upper_bound(byte);
    if (next == shared_memories.begin()) return nullptr;
    const MemoryPointer& found = (--next)->second;
    return byte < found->shared + found->bytes ? found : nullptr;
}

bool Capture::is_lent(const Block& host) const {
    return std::ranges::any_of(lent, [&](const MemoryPointer& memory) {
        return host.overlaps(memory->host_memory) || std::ranges::any_of(memory->mappings, [&](const Mapping& mapping) {
                   return host.overlaps(mapping.host.host_span());
               });
    });
}

void Capture::report(const char* call, Mishap mishap) {
    journal.issue({.action = std::move(mishap), .name = call}, journal.stack());
}

void Capture::await(const std::vector<int>& steps, const char* call, int stack) {
    timeline.await(steps, call, stack);
    transfers.end_awaited();
}

}  // namespace passlens::layer
