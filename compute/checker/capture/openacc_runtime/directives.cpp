#include <bit>
#include <cstdarg>

#include "openacc_runtime/clauses.hpp"

// What GCC turns OpenACC's directives into.
namespace passlens::openacc {
namespace {

/// The innermost is last. One whose `if` was false is empty.
thread_local std::vector<std::optional<Construct>> open_constructs;

bool is_for_device(const Device& device, int flags) {
    constexpr int on_device_bit = 1;
    return (flags & on_device_bit) != 0 && !device.is_host_chosen;
}

void wait_for_listed(Device& device, int waiter, int count, va_list* queues) {
    for (int index = 0; index < count; ++index)
        if (const int queue = va_arg(*queues, int); queue == default_queue)
            device.queues.wait_for_all(waiter);  // As GCC passes a `wait` that names none.
        else
            device.queues.wait(waiter, queue);
}

/// Does the waits among a launch's tagged arguments, and returns its queue.
int read_launch_tags(Device& device, va_list* tags) {
    enum Tag : uint8_t { sizes = 1, async = 2, waits = 3 };
    constexpr unsigned operand_follows = 0xFFFF;
    int queue = no_queue;
    while (const unsigned tag = va_arg(*tags, unsigned)) {
        const unsigned operand = tag & 0xFFFF;
        if (tag >> 28 == sizes) {
            for (int axis = 0; axis < std::popcount(operand); ++axis) va_arg(*tags, unsigned);
        } else if (tag >> 28 == async) {
            queue = operand == operand_follows ? va_arg(*tags, int) : static_cast<int>(operand);
        } else if (tag >> 28 == waits) {
            wait_for_listed(device, queue, static_cast<int>(operand), tags);
        } else {
            device.log.journal().unseen(
                fmt::format("A region has a clause that is not supported: GCC's tag {}.", tag >> 28));
            break;
        }
    }
    return queue;
}

[[gnu::noinline]] void run_region(Device& device, const Directive& directive, void (*body)(void*),
                                  const ClauseList& clauses) {
    device.log.region = directive;
    Construct construct(device, directive, clauses, true);
    std::vector<uintptr_t>& arguments = construct.arguments();
    Region region({device.log, device.memory, device.queues, device.copies, device.results, device.shapes,
                   device.declared, device.constants},
                  directive, __builtin_frame_address(0));
    region.allow(Range::of(arguments.data(), std::span(arguments).size_bytes()));
    for (Block* block : construct.blocks()) region.expect(*block);
    Turn::run(region, body, arguments.data());
    region.end();
    device.log.region.reset();
    construct.end(device);
}

using DataDirective = void(Device&, const Directive&, const ClauseList&);

void run_directive(DataDirective* act, std::string_view name, int flags, const ClauseList& clauses, int queue,
                   int wait_count, va_list* waits) {
    const Turn device;
    if (!is_for_device(*device, flags)) return;
    wait_for_listed(*device, queue, wait_count, waits);
    act(*device, device->log.directive(name, queue), clauses);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, cert-dcl50-cpp, clang-analyzer-valist.Uninitialized)
extern "C" {

void GOACC_parallel_keyed(int flags, void (*body)(void*), size_t count, void** addresses, const size_t* sizes,
                          const uint16_t* kinds, ...) {
    if (const Turn device; is_for_device(*device, flags)) {
        va_list tags;
        va_start(tags, kinds);
        const int queue = read_launch_tags(*device, &tags);
        va_end(tags);
        return run_region(*device, device->log.directive("a region", queue), body, {count, addresses, sizes, kinds});
    }
    body(addresses);
}

void GOACC_data_start(int flags, size_t count, void** addresses, const size_t* sizes, const uint16_t* kinds) {
    const Turn device;
    std::optional<Construct>& construct = open_constructs.emplace_back();
    if (is_for_device(*device, flags))
        construct.emplace(*device, device->log.directive("data"), ClauseList{count, addresses, sizes, kinds}, false);
}

void GOACC_data_end() {
    const Turn device;
    if (std::optional<Construct>& construct = open_constructs.back()) construct->end(*device);
    open_constructs.pop_back();
}

#define PASSLENS_DATA_DIRECTIVE(act, name)                                                                             \
    void GOACC_##act(int flags, size_t count, void** addresses, const size_t* sizes, const uint16_t* kinds, int queue, \
                     int wait_count, ...) {                                                                            \
        va_list waits;                                                                                                 \
        va_start(waits, wait_count);                                                                                   \
        run_directive(act, name, flags, {count, addresses, sizes, kinds}, queue, wait_count, &waits);                  \
        va_end(waits);                                                                                                 \
    }
PASSLENS_DATA_DIRECTIVE(enter_data, "enter data")
PASSLENS_DATA_DIRECTIVE(exit_data, "exit data")
PASSLENS_DATA_DIRECTIVE(update, "update")

void GOACC_declare(int flags, size_t count, void** addresses, const size_t* sizes, const uint16_t* kinds) {
    run_directive(declare, "declare", flags, {count, addresses, sizes, kinds}, no_queue, 0, nullptr);
}

void GOACC_wait(int queue, int count, ...) {
    const Turn device;
    va_list waits;
    va_start(waits, count);
    wait_for_listed(*device, queue, count, &waits);
    va_end(waits);
    if (count == 0) device->queues.wait_for_all(queue);
    device->log.issue(device->log.directive("wait", queue), Marker());
}

/// Declared variables must be copied before the program changes them.
void __tsan_init() {  // NOLINT(bugprone-reserved-identifier)
    const Turn device;
}
}
// NOLINTEND(readability-identifier-naming, cert-dcl50-cpp, clang-analyzer-valist.Uninitialized)

}  // namespace passlens::openacc
