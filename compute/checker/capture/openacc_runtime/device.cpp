#include "openacc_runtime/device.hpp"

#include "system/guarded_memory.hpp"
#include "system/own_memory.hpp"

namespace passlens::openacc {

/// A file-scope variable of `declare`, as GCC lists them.
struct DeclaredVariable {
    void* address;
    size_t bytes;
};

// The linker's script of programs/openacc_build.cpp gives these to a program.
[[gnu::weak]] extern const DeclaredVariable first_declared[] asm("passlens_declared_begin");
[[gnu::weak]] extern const DeclaredVariable last_declared[] asm("passlens_declared_end");

namespace {

struct ThreadState {
    bool is_in_runtime = false;
    Region* region = nullptr;
    uintptr_t retried = 0;  ///< The address of its last fault that was in no closed page.
};

// The usual model would call malloc from inside our own.
[[gnu::tls_model("initial-exec")]] thread_local ThreadState thread_state;
std::recursive_mutex device_mutex;
/// Never destroyed: the program's own destructors may still use it.
std::atomic<Device*> the_device = nullptr;
/// Whether an access of the host's own memory can be a fault.
std::atomic<bool> watches_host = false;

bool mend_closed_page(const MemoryFault& fault) {
    const bool is_programs = !thread_state.is_in_runtime && !thread_state.region;
    const Turn device;
    const Range byte = Range::of(fault.address, 1);
    // Another thread may have opened it meanwhile.
    if (!device->pages.is_closed(byte.begin)) return std::exchange(thread_state.retried, byte.begin) != byte.begin;
    thread_state.retried = 0;
    if (is_programs) {
        if (!fault.is_write) device->copies.read_page(byte.begin);
        device->pages.open(byte);
    } else {
        device->pages.lift(byte);
    }
    return true;
}

/// Runs after the program's own destructors.
[[gnu::destructor]] void at_program_end() {
    if (the_device) Turn()->results.report_unused();
}

}  // namespace

Device::Device() {
    handle_memory_faults(mend_closed_page);
    log.journal().remark("OpenACC's loops ran one iteration at a time, so races among iterations are not seen.");
    for (const std::span<const uint8_t> part : constant_memory())
        constants.assign(Range::of(part.data(), part.size()), true);
    for (const DeclaredVariable* variable = +first_declared; variable != +last_declared; ++variable) {
        const bool is_linked = static_cast<ptrdiff_t>(variable->bytes) < 0;
        if (is_linked) log.journal().unseen("OpenACC's `declare link` is not supported.");
        const Range host = Range::of(variable->address, variable->bytes & PTRDIFF_MAX);
        if (is_linked) constants.assign(host, true);
        if (is_linked || host.is_empty() || table.holder_of(host)) continue;
        Mapping& mapping = table.enter({"declare"}, host, true);
        mapping.is_permanent = true;
        if (constants.within(host).front()) continue;
        mapping.block->addresses = host;
        declared.assign(host, &mapping);
    }
}

void Device::host_access(Range range, bool is_write) {
    if (memory.holds(range)) {
        Block* block = memory.nearest(range.begin);
        if (!block) return;
        block->is_spoiled = true;
        log.report({HostRule::acc_device_pointer,
                    block->name,
                    is_write ? "writes" : "reads",
                    {static_cast<int64_t>(range.begin - block->addresses.begin)}},
                   block->made.stack, block->made);
    } else if (queues.use({}, range, is_write, "") || is_write) {
        copies.write(range);
    } else {
        copies.read(range);
    }
    pages.open(range);
}

Turn::Turn() : was_in_runtime_(std::exchange(thread_state.is_in_runtime, true)) {
    device_mutex.lock();
    if (!the_device) the_device = new Device();
    device_ = the_device;
}

Turn::~Turn() {
    if (!was_in_runtime_ && !thread_state.region) device_->pages.restore();
    watches_host.store(!device_->copies.is_empty() || !device_->queues.is_idle(), std::memory_order_relaxed);
    device_mutex.unlock();
    thread_state.is_in_runtime = was_in_runtime_;
}

void Turn::run(Region& region, void (*body)(void*), void* arguments) {
    const ThreadState before = std::exchange(thread_state, {false, &region});
    body(arguments);
    thread_state = before;
}

bool Turn::is_in_region() {
    return thread_state.region != nullptr;
}

void note_access(const volatile void* start, size_t bytes, bool is_write) {
    ThreadState& state = thread_state;
    if (state.is_in_runtime || bytes == 0) return;
    const Range range = Range::of(start, bytes);
    if (state.region) {
        state.is_in_runtime = true;
        state.region->access(range, is_write);
        state.is_in_runtime = false;
    } else if (const Device* device = the_device;
               device && (watches_host.load(std::memory_order_relaxed) || device->memory.holds(range))) {
        Turn()->host_access(range, is_write);
    }
}

void note_malloc(void* start, size_t bytes) {
    if (thread_state.is_in_runtime || !thread_state.region) return;
    const Turn turn;
    thread_state.region->allow(Range::of(start, bytes));
}

void note_realloc(void* start) {
    // Its copying is no use of the values.
    if (!thread_state.is_in_runtime && start && the_device)
        Turn()->copies.forget(Range::of(start, plain_malloc_size(start)));
}

void note_free(void* start) {
    if (!thread_state.is_in_runtime && start && the_device)
        Turn()->table.note_freed(Range::of(start, plain_malloc_size(start)));
}

}  // namespace passlens::openacc
