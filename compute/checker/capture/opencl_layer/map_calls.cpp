// A map is a read. An unmap is an upload of all that was mapped for writing, but for pages that are known to be
// unwritten.
#include <cstring>

#include "opencl_layer/enqueue.hpp"

namespace passlens::layer {
namespace {

/// The program has a right to certain addresses with its own memory, and an image's rows are padded as the driver
/// likes.
void watch_through_stand_in(const MemoryObject& memory, Mapping& mapping, Transfer& transfer) {
    constexpr size_t largest_page = 65536;
    if (memory.image || memory.shared || !(memory.whole ? *memory.whole : memory).host_memory.empty() ||
        (memory.whole && memory.whole->shared) || Locked()->timeline.holds_any())
        return;
    const size_t bytes = (mapping.host.reach() + largest_page - 1) / largest_page * largest_page;
    mapping.stand_in.reset(std::aligned_alloc(largest_page, bytes), std::free);
    if (!mapping.stand_in) return;
    const auto watch = std::make_shared<TouchWatch>(std::span(static_cast<uint8_t*>(mapping.stand_in.get()), bytes));
    if (!watch->watches_pages()) return;
    transfer.drivers = mapping.drivers =
        std::exchange(mapping.host.host, static_cast<uint8_t*>(mapping.stand_in.get()));
    transfer.host = mapping.host;
    transfer.watch = watch;
}

void add_mapping(const MemoryPointer& memory, const Mapping& mapping) {
    const Locked capture;
    memory->mappings.push_back(mapping);
    capture->lent.insert(memory);
}

/// `map` passes the call on, and gives the host's side of it. `address` may be changed afterwards.
cl_int enqueue_map(const Request& request, const MemoryPointer& memory, const Block& block, cl_map_flags flags,
                   void*& address, const auto& map) {
    Enqueuing command(request);
    if (memory) command.use(memory, block, true);
    Mapping mapping{block, {}, flags != CL_MAP_READ};
    const auto reason = [&] { return memory ? reason_outside(*memory, block) : ""; };
    if (!command.pass_on(reason, map, &mapping.host) || !memory || memory->is_released()) return command.finish();
    Transfer transfer{.kind = Transfer::map,
                      .host = mapping.host,
                      .buffer = memory->name,
                      .is_blank = (flags & CL_MAP_WRITE_INVALIDATE_REGION) != 0 || !memory->gap.empty()};
    if (!request.blocks) watch_through_stand_in(*memory, mapping, transfer);
    address = mapping.host.host;
    command.record([block, is_blank = transfer.is_blank] { return is_blank ? Actions() : reads_of(block, true); });
    if (!transfer.is_blank || transfer.drivers) command.watch(std::move(transfer));
    add_mapping(memory, mapping);
    return command.finish();
}

/// The replay has addresses of its own, so it cannot follow these.
bool holds_shared_pointers(const Capture& capture, const Bytes& bytes) {
    for (size_t at = 0; at + sizeof(void*) <= bytes.size(); at += sizeof(void*)) {
        const void* pointer = nullptr;
        std::memcpy(&pointer, &bytes[at], sizeof pointer);
        if (capture.shared_memory(pointer)) return true;
    }
    return false;
}

std::optional<Mapping> take_mapping(const MemoryPointer& memory, const void* address) {
    const Locked capture;
    if (!memory) return std::nullopt;
    const auto found =
        std::ranges::find(memory->mappings, address, [](const Mapping& each) -> const void* { return each.host.host; });
    if (found == memory->mappings.end()) return std::nullopt;
    const Mapping mapping = *found;
    memory->mappings.erase(found);
    if (memory->mappings.empty() && memory->host_memory.empty()) capture->lent.erase(memory);
    return mapping;
}

/// Each from its first byte to its end.
using ByteRuns = std::vector<std::pair<size_t, size_t>>;

/// The runs of a map's bytes that the host may have written. Only on a CPU is a
/// buffer plain memory, whose pages tell. Empty if there is no more to say than that it may be all.
ByteRuns written_runs(const Mapping& mapping, cl_command_queue queue) {
    if (mapping.host.extent.bytes != mapping.host.reach() ||
        (info<cl_device_type>(driver->clGetDeviceInfo, device_of(queue), CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) == 0)
        return {};
    const std::span<const uint8_t> all = mapping.host.host_span();
    ByteRuns runs;
    for (const std::span<const uint8_t> pages : unwritten_pages(all)) {
        if (runs.empty()) runs.emplace_back(0, 0);
        const size_t first = pages.data() - all.data();
        runs.back().second = first;
        runs.emplace_back(first + pages.size(), all.size());
    }
    return runs;
}

Actions uploads_in_runs(const Bytes& bytes, const Block& to, const ByteRuns& runs) {
    if (runs.empty()) return uploads_of(Locked()->journal, bytes, to);
    const int from = Locked()->journal.host_bytes(bytes);
    Actions uploads;
    for (const auto& [first, end] : runs)
        if (first < end)
            uploads.push_back(copies_of(device_block(from, first, {end - first}),
                                        device_block(to.allocation, to.offset + first, {end - first}))[0]);
    return uploads;
}

cl_int enqueue_unmap(const Request& request, const MemoryPointer& memory, void* address, auto function, auto... first) {
    Enqueuing command(request);
    const std::optional<Mapping> mapping = take_mapping(memory, address);
    if (mapping) command.use_host(mapping->host, false);
    // The memory may be gone once the driver has the command.
    const Bytes rows = mapping && mapping->writes ? mapping->host.gathered() : Bytes();
    const ByteRuns runs = rows.empty() ? ByteRuns() : written_runs(*mapping, request.queue);
    if (const Locked capture; !rows.empty() && memory->shared && holds_shared_pointers(*capture, rows))
        memory->gap = "shared virtual memory that holds pointers";
    const auto reason = [&] { return mapping ? "" : "the pointer is none that a map of this memory gave."; };
    if (mapping && mapping->drivers) {
        std::ranges::copy(rows, mapping->drivers);
        address = mapping->drivers;
    }
    if (!command.pass_on(reason, function, first..., address) || !mapping) return command.finish();
    command.record([rows, runs, block = mapping->device] {
        return rows.empty() ? Actions() : uploads_in_runs(rows, block, runs);
    });
    if (mapping->stand_in) Locked()->transfers.keep(mapping->stand_in, command.step());
    return command.finish();
}

void* map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags, size_t offset, size_t bytes,
                 cl_uint count, const cl_event* events, cl_event* event, cl_int* error_out) {
    const MemoryPointer memory = Locked()->memory(buffer);
    void* address = nullptr;
    const cl_int error = enqueue_map({"clEnqueueMapBuffer", queue, count, events, event, blocks != 0}, memory,
                                     device_block(memory ? memory->allocation : -1, offset, {bytes}), flags, address,
                                     [&](auto, Block* host, auto... own_events) {
                                         cl_int result = CL_SUCCESS;
                                         address = driver->clEnqueueMapBuffer(queue, buffer, CL_FALSE, flags, offset,
                                                                              bytes, own_events..., &result);
                                         *host = host_block(address, {bytes});
                                         return result;
                                     });
    if (error_out) *error_out = error;
    return address;
}

void* map_image(cl_command_queue queue, cl_mem image, cl_bool blocks, cl_map_flags flags, const size_t* origin,
                const size_t* region, size_t* row_pitch, size_t* slice_pitch, cl_uint count, const cl_event* events,
                cl_event* event, cl_int* error_out) {
    MemoryPointer memory = Locked()->memory(image);
    if (memory && !memory->image) memory = nullptr;
    void* address = nullptr;
    const auto map = [&](auto, Block* host, auto... own_events) {
        cl_int result = CL_SUCCESS;
        address = driver->clEnqueueMapImage(queue, image, CL_FALSE, flags, origin, region, row_pitch, slice_pitch,
                                            own_events..., &result);
        if (address && memory) *host = memory->host_pixels(address, region, *row_pitch, slice_pitch ? *slice_pitch : 0);
        return result;
    };
    const Request request{"clEnqueueMapImage", queue, count, events, event, blocks != 0};
    const cl_int error =
        enqueue_map(request, memory, memory ? memory->pixels_at(origin, region) : Block(), flags, address, map);
    if (error_out) *error_out = error;
    return address;
}

cl_int map_shared(cl_command_queue queue, cl_bool blocks, cl_map_flags flags, void* address, size_t bytes,
                  cl_uint count, const cl_event* events, cl_event* event) {
    const MemoryPointer memory = Locked()->shared_memory(address);
    const Block block =
        memory ? device_block(memory->allocation, static_cast<uint8_t*>(address) - memory->shared, {bytes}) : Block();
    return enqueue_map({"clEnqueueSVMMap", queue, count, events, event, blocks != 0}, memory, block, flags, address,
                       [&](auto, Block* host, auto... own_events) {
                           *host = host_block(address, {bytes});
                           return driver->clEnqueueSVMMap(queue, CL_FALSE, flags, address, bytes, own_events...);
                       });
}

}  // namespace

void add_map_calls(cl_icd_dispatch& table) {
    table.clEnqueueMapBuffer = map_buffer;
    table.clEnqueueMapImage = map_image;
    table.clEnqueueSVMMap = map_shared;
    table.clEnqueueUnmapMemObject = [](auto queue, cl_mem handle, void* address, auto... events) {
        const MemoryPointer memory = Locked()->memory(handle);
        return enqueue_unmap({"clEnqueueUnmapMemObject", queue, events...}, memory, address,
                             driver->clEnqueueUnmapMemObject, handle);
    };
    table.clEnqueueSVMUnmap = [](auto queue, void* address, auto... events) {
        const MemoryPointer memory = Locked()->shared_memory(address);
        return enqueue_unmap({"clEnqueueSVMUnmap", queue, events...}, memory, address, driver->clEnqueueSVMUnmap);
    };
}

}  // namespace passlens::layer
