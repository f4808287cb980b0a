#include "opencl_layer/probes.hpp"

namespace passlens::layer {
namespace {

/// Recording may add half to a program's time, and reads and uploads need most of that.
constexpr double probing_share = 0.1;
/// Reading, hashing and writing to a file in memory, on one core.
constexpr double probed_bytes_per_second = 3e8;
constexpr size_t max_probed_bytes = size_t{256} << 20;
/// Programs wait for their first launches anyway. Later waits keep the host from working beside the device.
constexpr int freely_awaited_launches = 16;

std::optional<Bytes> read_now(cl_command_queue queue, const MemoryObject& memory) {
    const Extent extent = memory.all().extent;
    Bytes bytes(extent.total());
    const size_t origin[3] = {};
    const size_t region[] = {memory.layout.width, extent.rows, extent.slices};
    const cl_int error = memory.shared  ? driver->clEnqueueSVMMemcpy(queue, CL_TRUE, bytes.data(), memory.shared,
                                                                     bytes.size(), 0, nullptr, nullptr)
                         : memory.image ? driver->clEnqueueReadImage(queue, memory.handle, CL_TRUE, origin, region, 0,
                                                                     0, bytes.data(), 0, nullptr, nullptr)
                                        : driver->clEnqueueReadBuffer(queue, memory.handle, CL_TRUE, 0, bytes.size(),
                                                                      bytes.data(), 0, nullptr, nullptr);
    return error == CL_SUCCESS ? std::optional(std::move(bytes)) : std::nullopt;
}

/// Not while a user event is unset, since this thread may be the one that will set it.
bool try_to_await(const Enqueuing& launch) {
    cl_event event = launch.event();
    return !Locked()->timeline.holds_any() && driver->clWaitForEvents(1, &event) == CL_SUCCESS;
}

bool may_probe(const Enqueuing& launch, size_t bytes) {
    const Locked capture;
    if (capture->probed_bytes + bytes > max_probed_bytes ||
        capture->probing_seconds + static_cast<double>(bytes) / probed_bytes_per_second >
            probing_share * capture->age.seconds())
        return false;
    // With many commands under way, finding this out is itself a cost.
    const Stopwatch clock;
    const bool is_alone = capture->timeline.is_alone(launch.step());
    capture->probing_seconds += clock.seconds();
    return is_alone;
}

}  // namespace

void probe(const Enqueuing& launch, const std::set<MemoryPointer>& memories) {
    std::vector<MemoryPointer> wanted;
    size_t bytes = 0;
    for (const MemoryPointer& memory : memories)
        if (!memory->is_read_only && memory->mappings.empty()) {
            wanted.push_back(memory);
            bytes += memory->bytes;
        }
    std::ranges::sort(wanted, {}, &MemoryObject::allocation);
    if (wanted.empty() || !may_probe(launch, bytes)) return;
    const Stopwatch clock;
    if (!try_to_await(launch)) return;
    const double free_seconds = Locked()->launches <= freely_awaited_launches ? clock.seconds() : 0;
    for (const MemoryPointer& memory : wanted) {
        const std::optional<Bytes> seen = read_now(launch.request().queue, *memory);
        if (!seen) continue;
        const Locked capture;
        const Step& step = capture->timeline[launch.step()];
        Block all = memory->all();
        all.extent = {all.extent.bytes, all.extent.rows * all.extent.slices};
        auto read = std::get<ReadBack>(reads_of(all, true)[0]);
        read.seen = capture->journal.host_bytes(*seen);
        // It waits for nothing, so that it orders nothing.
        capture->journal.issue({.action = read, .queue = step.queue}, step.stack);
    }
    const Locked capture;
    capture->probed_bytes += bytes;
    capture->probing_seconds += clock.seconds() - free_seconds;
}

Actions results_of(const Enqueuing& launch, const std::set<MemoryPointer>& memories) {
    // A kernel with shared memory may be waiting for the host.
    const bool has_ended =
        std::ranges::none_of(memories,
                             [](const MemoryPointer& memory) { return memory->shared && !memory->gap.empty(); }) &&
        try_to_await(launch);
    Actions uploads;
    for (const MemoryPointer& memory : memories) {
        if (memory->is_read_only || memory->is_released()) continue;
        const std::optional<Bytes> seen = has_ended ? read_now(launch.request().queue, *memory) : std::nullopt;
        const Block all = memory->all();
        std::ranges::move(uploads_of(Locked()->journal, seen ? *seen : Bytes(all.extent.total()), all),
                          std::back_inserter(uploads));
    }
    return uploads;
}

}  // namespace passlens::layer
