// Reads, writes, copies and fills.
#include "opencl_layer/enqueue.hpp"
#include "opencl_layer/image_formats.hpp"

namespace passlens::layer {
namespace {

/// One end of a copy. With neither an object nor the host's memory, the layer does not know it.
struct Side {
    MemoryPointer memory;
    Block block;
};

Extent extent_of(const size_t* region) {
    return region ? Extent{region[0], region[1], region[2]} : Extent();
}

Side buffer_side(cl_mem handle, size_t offset, Extent extent) {
    const MemoryPointer memory = Locked()->memory(handle);
    return {memory, device_block(memory ? memory->allocation : -1, offset, extent)};
}

Side rectangle_side(cl_mem handle, const size_t* origin, const size_t* region, size_t row_pitch, size_t slice_pitch) {
    const Side side = buffer_side(handle, 0, extent_of(region));
    return {side.memory, side.block.pitched(row_pitch, slice_pitch).moved(origin)};
}

Side image_side(cl_mem handle, const size_t* origin, const size_t* region) {
    const MemoryPointer memory = Locked()->memory(handle);
    return memory && memory->image ? Side{memory, memory->pixels_at(origin, region)} : Side();
}

/// The host's memory, or shared virtual memory that is not mapped.
Side pointer_side(Block block) {
    const MemoryPointer memory = Locked()->shared_memory(block.host);
    if (!memory || memory->is_released() || !memory->mappings.empty() || !memory->gap.empty()) return {nullptr, block};
    block.allocation = memory->allocation;
    block.offset += std::exchange(block.host, nullptr) - memory->shared;
    return {memory, block};
}

Side pixels_side(const Side& image, const void* memory, const size_t* region, size_t row_pitch, size_t slice_pitch) {
    return pointer_side(image.memory ? image.memory->host_pixels(memory, region, row_pitch, slice_pitch)
                                     : host_block(memory, {}));
}

Reason reason_for(const Side& from, const Side& to) {
    return [=]() -> std::string {
        for (const Side& side : {from, to})
            if (std::string why = side.memory ? reason_outside(*side.memory, side.block) : ""; !why.empty()) return why;
        if (from.memory && from.memory == to.memory) return "the two parts overlap.";
        return {};
    };
}

/// Returns whether the layer knows both.
bool use_sides(Enqueuing& command, const Side& from, const Side& to) {
    bool are_known = to.block.extent.total() > 0;
    for (const Side* side : {&from, &to})
        if (side->memory)
            command.use(side->memory, side->block);
        else if (side->block.host && are_known)
            command.use_host(side->block, side == &to);
        else
            are_known = false;
    return are_known;
}

void record_upload(Enqueuing& command, const Side& from, const Side& to) {
    command.record([=] { return uploads_of(Locked()->journal, from.block.gathered(), to.block); });
    if (!command.request().blocks && Locked()->timeline[command.step()].is_issued() && !Locked()->is_lent(from.block))
        command.watch({Transfer::upload, from.block, to.memory->name, -1, nullptr, from.block.gathered()});
}

/// `pass_on` is given where the driver is to put a read's bytes in place of the host's memory, if anywhere.
cl_int enqueue_copy(const Request& request, const Side& from, const Side& to, const auto& pass_on) {
    Enqueuing command(request);
    const bool are_known = use_sides(command, from, to);
    const bool is_read = are_known && from.memory && !to.memory;
    Transfer read{Transfer::read, to.block};
    if (is_read && !request.blocks && to.block.is_dense() && reason_for(from, to)().empty() &&
        !Locked()->is_lent(to.block) && !Locked()->shared_memory(to.block.host) && !Locked()->timeline.holds_any())
        read.watch = std::make_shared<TouchWatch>(to.block.host_span());
    uint8_t* inlet = read.watch ? read.watch->inlet() : nullptr;
    read.drivers = inlet;
    if (!pass_on(command, reason_for(from, to), inlet ? inlet - to.block.offset : nullptr)) return command.finish();
    if (is_read) {
        if (!request.blocks && !read.watches_pages())
            Locked()->journal.remark(
                "Some non-blocking reads are so small or so scattered that the host may look at them unseen before it "
                "waits.");
        command.record([block = from.block] { return reads_of(block, false); });
        read.buffer = from.memory->name;
        command.watch(std::move(read));
    } else if (are_known && from.memory) {
        command.record([=] { return copies_of(from.block, to.block); });
    } else if (are_known && to.memory) {
        record_upload(command, from, to);
    } else if (!are_known && to.block.extent.total() + from.block.extent.total() > 0) {
        Locked()->journal.unseen(
            fmt::format("{} names memory that was made in a way that is not recorded.", request.call));
    }
    return command.finish();
}

cl_int enqueue_plain_copy(const Request& request, const Side& from, const Side& to, auto function, auto... arguments) {
    return enqueue_copy(request, from, to, [&](Enqueuing& command, const Reason& reason, void* /*staging*/) {
        return command.pass_on(reason, function, arguments...);
    });
}

/// For the calls whose last argument before the events is the host's memory.
cl_int enqueue_read(const Request& request, const Side& from, const Side& to, void* memory, auto function,
                    auto... arguments) {
    return enqueue_copy(request, from, to, [&](Enqueuing& command, const Reason& reason, void* staging) {
        return command.pass_on(reason, function, arguments..., staging ? staging : memory);
    });
}

cl_int enqueue_fill(const Request& request, const Side& to, const void* pattern, size_t pattern_bytes, auto function,
                    auto... arguments) {
    Enqueuing command(request);
    if (to.memory) command.use(to.memory, to.block);
    if (command.pass_on(reason_for({}, to), function, arguments...) && to.memory && to.block.extent.bytes > 0)
        command.record([fill = Pattern{to.block.allocation, to.block.offset, to.block.extent.bytes,
                                       host_block(pattern, {pattern_bytes}).gathered()}] { return Actions{fill}; });
    return command.finish();
}

cl_int fill_image(cl_command_queue queue, cl_mem image, const void* colour, const size_t* origin, const size_t* region,
                  cl_uint count, const cl_event* events, cl_event* event) {
    Enqueuing command({"clEnqueueFillImage", queue, count, events, event});
    const Side to = image_side(image, origin, region);
    if (to.memory) command.use(to.memory, to.block);
    if (!command.pass_on(reason_for({}, to), driver->clEnqueueFillImage, image, colour, origin, region) || !to.memory)
        return command.finish();
    const std::optional<PixelFormat> format = pixel_format_of(to.memory->format);
    if (!format) Locked()->journal.unseen(fmt::format("clEnqueueFillImage fills {}.", to.memory->gap));
    const Bytes pixel = format ? pixel_of(*format, colour) : Bytes(1);
    command.record([=] {
        Bytes rows(to.block.extent.total());
        for (size_t at = 0; at < rows.size(); ++at) rows[at] = pixel[at % pixel.size()];
        return uploads_of(Locked()->journal, rows, to.block);
    });
    return command.finish();
}

void add_buffer_copies(cl_icd_dispatch& table) {
    table.clEnqueueReadBuffer = [](auto queue, auto buffer, cl_bool blocks, size_t offset, size_t bytes, auto memory,
                                   auto... events) {
        return enqueue_read({"clEnqueueReadBuffer", queue, events..., blocks != 0},
                            buffer_side(buffer, offset, {bytes}), pointer_side(host_block(memory, {bytes})), memory,
                            driver->clEnqueueReadBuffer, buffer, CL_FALSE, offset, bytes);
    };
    table.clEnqueueWriteBuffer = [](auto queue, auto buffer, cl_bool blocks, size_t offset, size_t bytes, auto memory,
                                    auto... events) {
        return enqueue_plain_copy({"clEnqueueWriteBuffer", queue, events..., blocks != 0},
                                  pointer_side(host_block(memory, {bytes})), buffer_side(buffer, offset, {bytes}),
                                  driver->clEnqueueWriteBuffer, buffer, CL_FALSE, offset, bytes, memory);
    };
    table.clEnqueueCopyBuffer = [](auto queue, auto from, auto to, size_t from_offset, size_t to_offset, size_t bytes,
                                   auto... events) {
        return enqueue_plain_copy({"clEnqueueCopyBuffer", queue, events...}, buffer_side(from, from_offset, {bytes}),
                                  buffer_side(to, to_offset, {bytes}), driver->clEnqueueCopyBuffer, from, to,
                                  from_offset, to_offset, bytes);
    };
    table.clEnqueueFillBuffer = [](auto queue, auto buffer, auto pattern, size_t pattern_bytes, size_t offset,
                                   size_t bytes, auto... events) {
        return enqueue_fill({"clEnqueueFillBuffer", queue, events...}, buffer_side(buffer, offset, {bytes}), pattern,
                            pattern_bytes, driver->clEnqueueFillBuffer, buffer, pattern, pattern_bytes, offset, bytes);
    };
    table.clEnqueueSVMMemcpy = [](auto queue, cl_bool blocks, void* to, auto from, size_t bytes, auto... events) {
        return enqueue_read(
            {"clEnqueueSVMMemcpy", queue, events..., blocks != 0}, pointer_side(host_block(from, {bytes})),
            pointer_side(host_block(to, {bytes})), to, [&](auto own_queue, void* memory, auto... own_events) {
                return driver->clEnqueueSVMMemcpy(own_queue, CL_FALSE, memory, from, bytes, own_events...);
            });
    };
    table.clEnqueueSVMMemFill = [](auto queue, void* to, auto pattern, size_t pattern_bytes, size_t bytes,
                                   auto... events) {
        return enqueue_fill({"clEnqueueSVMMemFill", queue, events...}, pointer_side(host_block(to, {bytes})), pattern,
                            pattern_bytes, driver->clEnqueueSVMMemFill, to, pattern, pattern_bytes, bytes);
    };
}

void add_rectangle_copies(cl_icd_dispatch& table) {
    table.clEnqueueReadBufferRect = [](auto queue, auto buffer, cl_bool blocks, auto origin, auto host_origin,
                                       auto region, size_t row, size_t slice, size_t host_row, size_t host_slice,
                                       auto memory, auto... events) {
        const Block host = host_block(memory, extent_of(region)).pitched(host_row, host_slice).moved(host_origin);
        return enqueue_read({"clEnqueueReadBufferRect", queue, events..., blocks != 0},
                            rectangle_side(buffer, origin, region, row, slice), pointer_side(host), memory,
                            driver->clEnqueueReadBufferRect, buffer, CL_FALSE, origin, host_origin, region, row, slice,
                            host_row, host_slice);
    };
    table.clEnqueueWriteBufferRect = [](auto queue, auto buffer, cl_bool blocks, auto origin, auto host_origin,
                                        auto region, auto... rest) {
        const auto [row, slice, host_row, host_slice, memory, count, events, event] = std::tuple(rest...);
        const Block host = host_block(memory, extent_of(region)).pitched(host_row, host_slice).moved(host_origin);
        return enqueue_plain_copy({"clEnqueueWriteBufferRect", queue, count, events, event, blocks != 0},
                                  pointer_side(host), rectangle_side(buffer, origin, region, row, slice),
                                  driver->clEnqueueWriteBufferRect, buffer, CL_FALSE, origin, host_origin, region, row,
                                  slice, host_row, host_slice, memory);
    };
    table.clEnqueueCopyBufferRect = [](auto queue, auto from, auto to, auto from_origin, auto to_origin, auto region,
                                       size_t from_row, size_t from_slice, size_t to_row, size_t to_slice,
                                       auto... events) {
        return enqueue_plain_copy({"clEnqueueCopyBufferRect", queue, events...},
                                  rectangle_side(from, from_origin, region, from_row, from_slice),
                                  rectangle_side(to, to_origin, region, to_row, to_slice),
                                  driver->clEnqueueCopyBufferRect, from, to, from_origin, to_origin, region, from_row,
                                  from_slice, to_row, to_slice);
    };
}

void add_image_copies(cl_icd_dispatch& table) {
    table.clEnqueueReadImage = [](auto queue, auto image, cl_bool blocks, auto origin, auto region, size_t row,
                                  size_t slice, auto memory, auto... events) {
        const Side from = image_side(image, origin, region);
        return enqueue_read({"clEnqueueReadImage", queue, events..., blocks != 0}, from,
                            pixels_side(from, memory, region, row, slice), memory, driver->clEnqueueReadImage, image,
                            CL_FALSE, origin, region, row, slice);
    };
    table.clEnqueueWriteImage = [](auto queue, auto image, cl_bool blocks, auto origin, auto region, size_t row,
                                   size_t slice, auto memory, auto... events) {
        const Side to = image_side(image, origin, region);
        return enqueue_plain_copy({"clEnqueueWriteImage", queue, events..., blocks != 0},
                                  pixels_side(to, memory, region, row, slice), to, driver->clEnqueueWriteImage, image,
                                  CL_FALSE, origin, region, row, slice, memory);
    };
    table.clEnqueueCopyImage = [](auto queue, auto from, auto to, auto from_origin, auto to_origin, auto region,
                                  auto... events) {
        return enqueue_plain_copy({"clEnqueueCopyImage", queue, events...}, image_side(from, from_origin, region),
                                  image_side(to, to_origin, region), driver->clEnqueueCopyImage, from, to, from_origin,
                                  to_origin, region);
    };
    table.clEnqueueCopyImageToBuffer = [](auto queue, auto image, auto buffer, auto origin, auto region, size_t offset,
                                          auto... events) {
        const Side from = image_side(image, origin, region);
        return enqueue_plain_copy({"clEnqueueCopyImageToBuffer", queue, events...}, from,
                                  buffer_side(buffer, offset, from.block.extent), driver->clEnqueueCopyImageToBuffer,
                                  image, buffer, origin, region, offset);
    };
    table.clEnqueueCopyBufferToImage = [](auto queue, auto buffer, auto image, size_t offset, auto origin, auto region,
                                          auto... events) {
        const Side to = image_side(image, origin, region);
        return enqueue_plain_copy({"clEnqueueCopyBufferToImage", queue, events...},
                                  buffer_side(buffer, offset, to.block.extent), to, driver->clEnqueueCopyBufferToImage,
                                  buffer, image, offset, origin, region);
    };
    table.clEnqueueFillImage = fill_image;
}

}  // namespace

void add_copy_calls(cl_icd_dispatch& table) {
    add_buffer_copies(table);
    add_rectangle_copies(table);
    add_image_copies(table);
}

}  // namespace passlens::layer
