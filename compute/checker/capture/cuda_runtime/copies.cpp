#include "cuda_runtime/copies.hpp"

#include <bit>
#include <cstring>

namespace passlens::cuda {
namespace {

/// A side, with what its address leads to.
struct End : Side {
    Block* block = nullptr;
    std::optional<Spot> spot;  ///< On the device.

    End(Runtime& runtime, const Side& side, cudaExtent extent, bool is_write)
        : Side(side), block(runtime.memory.block_at(host())) {
        const char* role = is_write ? "destination" : "source";
        if (address == 0) throw Refusal(cudaErrorInvalidValue, "Its {} is a null pointer.", role);
        if (extent.height * extent.depth == 1) pitch = extent.width;
        if (pitch < extent.width)
            throw Refusal(cudaErrorInvalidPitchValue, "Its rows have {} bytes, more than the {}'s pitch of {}.",
                          extent.width, role, pitch);
        spot = block && block->twin < 0 ? std::nullopt
               : block                  ? runtime.memory.spot_of(address)
                                        : runtime.gpu.spot_of(address);
        if (!spot && !block) return;
        if (spot) require_alive(runtime.gpu, spot->allocation, is_write);
        const Buffer whole = block ? Buffer{block->name, block->bytes} : runtime.gpu.buffer(spot->allocation);
        // In doubles, which cannot wrap around.
        const auto real = [](auto number) { return static_cast<double>(number); };
        const double first = real(block ? host() - block->start : spot->offset);
        const double end = first + (real(extent.depth - 1) * real(slice_rows) + real(extent.height - 1)) * real(pitch) +
                           real(extent.width);
        if (first < 0 || end > real(whole.bytes))
            throw Refusal(cudaErrorInvalidValue,
                          "Its {} runs from byte {:.0f} to {:.0f} of \"{}\", which has {} bytes.", role, first, end,
                          whole.name, whole.bytes);
        // A copy from a twin keeps unwritten bytes so.
        if (block && !spot && !is_write &&
            block->written.count_unwritten(static_cast<size_t>(first), static_cast<size_t>(end)) > 0)
            spot = runtime.memory.spot_of(address);
    }

    uint8_t* host() const { return std::bit_cast<uint8_t*>(address); }
    bool is_pageable() const { return !block && !spot; }
    bool is_device_only() const { return !block && spot; }
    Copy::End on_device() const { return {spot->allocation, {static_cast<size_t>(spot->offset), 0}, pitch}; }

    void advance(size_t rows) {
        address += rows * pitch;
        if (spot) spot->offset += static_cast<int64_t>(rows * pitch);
    }

    void note(Runtime& runtime, std::array<size_t, 2> region, bool is_write, Issued by) const {
        if (block)
            runtime.memory.note(*block, {static_cast<size_t>(host() - block->start), region[0], pitch, region[1],
                                         is_write, spot.has_value(), by});
    }
};

void require_direction(const End& to, const End& from, cudaMemcpyKind kind) {
    if (kind == cudaMemcpyDefault) return;
    constexpr std::array names{"HostToHost", "HostToDevice", "DeviceToHost", "DeviceToDevice"};
    if (kind < 0 || kind > cudaMemcpyDefault)
        throw Refusal(cudaErrorInvalidMemcpyDirection, "Its direction is no cudaMemcpyKind.");
    const auto fits = [](const End& end, bool says_device) {
        return says_device ? !end.is_pageable() : !end.is_device_only();
    };
    if (!fits(from, (kind & cudaMemcpyDeviceToHost) != 0) || !fits(to, (kind & cudaMemcpyHostToDevice) != 0))
        throw Refusal(
            cudaErrorInvalidValue, "It says cudaMemcpy{}, but its source is on the {} and its destination on the {}.",
            names.at(kind), from.is_device_only() ? "device" : "host", to.is_device_only() ? "device" : "host");
}

void copy_rows(uint8_t* to, size_t to_pitch, const uint8_t* from, size_t from_pitch, std::array<size_t, 2> region) {
    for (size_t row = 0; row < region[1]; ++row) std::memmove(to + row * to_pitch, from + row * from_pitch, region[0]);
}

/// Returns the command for the journal.
Streams::Action copy_slice(Runtime& runtime, const End& to, const End& from, std::array<size_t, 2> region) {
    if (to.spot && from.spot) {
        const Copy within{from.on_device(), to.on_device(), region};
        runtime.gpu.ask(within);
        return within;
    }
    if (to.spot) {
        live::Write write{to.on_device(), region, Bytes(region[0] * region[1])};
        copy_rows(write.rows.data(), region[0], from.host(), from.pitch, region);
        runtime.memory.point_to_twins(write.rows, to.spot->offset);
        runtime.gpu.ask(write);
        return runtime.gpu.upload_of(write);
    }
    if (from.spot) {
        const ReadBack read{from.on_device(), region};
        Bytes rows = runtime.gpu.ask(read).rows;
        runtime.memory.point_to_blocks(rows, from.spot->offset);
        copy_rows(to.host(), to.pitch, rows.data(), region[0], region);
        return read;
    }
    copy_rows(to.host(), to.pitch, from.host(), from.pitch, region);
    return Marker();
}

bool is_empty(cudaExtent extent) {
    return extent.width == 0 || extent.height == 0 || extent.depth == 0;
}

}  // namespace

void require_alive(Gpu& gpu, int allocation, bool is_write) {
    if (!gpu.buffer(allocation).is_freed) return;
    gpu.issue(
        {.action = is_write ? Streams::Action(Pattern{allocation, 0, 1, {0}}) : ReadBack{{allocation, {}, 1}, {1, 1}},
         .blocks = false});
    throw Refusal(cudaErrorInvalidValue, "");
}

void copy(Runtime& runtime, Side to, Side from, cudaExtent extent, cudaMemcpyKind kind, Async stream) {
    const int queue = runtime.streams.number_of(stream.value_or(nullptr));
    if (is_empty(extent)) return;
    // The source goes first, since it may give the target's block a twin.
    End source(runtime, from, extent, false);
    End target(runtime, to, extent, true);
    require_direction(target, source, kind);
    if ((target.block && target.spot) || (source.block && source.spot)) runtime.memory.push();
    // Pageable bytes are staged at once on their way up, and awaited on their way down.
    const bool blocks = target.is_pageable() || (stream ? source.is_pageable() && !target.is_device_only()
                                                        : !source.is_device_only() || !target.is_device_only());
    if (to.slice_rows == extent.height && from.slice_rows == extent.height)
        extent = {extent.width, extent.height * extent.depth, 1};
    const std::array region{extent.width, extent.height};
    for (size_t slice = 0; slice < extent.depth; ++slice) {
        const Issued issued = runtime.streams.issue(queue, copy_slice(runtime, target, source, region), blocks);
        source.note(runtime, region, false, issued);
        target.note(runtime, region, true, issued);
        source.advance(from.slice_rows);
        target.advance(to.slice_rows);
    }
    if (blocks) runtime.hear_from_device();
}

void fill(Runtime& runtime, Side to, int value, cudaExtent extent, Async stream) {
    const int queue = runtime.streams.number_of(stream.value_or(nullptr));
    if (is_empty(extent)) return;
    if (!runtime.memory.spot_of(to.address))
        throw Refusal(cudaErrorInvalidValue, "Its pointer is not into the device's memory.");
    End target(runtime, to, extent, true);
    if (target.block) runtime.memory.push();
    const bool blocks = !stream && target.block;
    const std::array region{extent.width, extent.height};
    for (size_t slice = 0; slice < extent.depth; ++slice, target.advance(to.slice_rows)) {
        Streams::Action action;
        if (target.pitch == extent.width) {
            const Pattern pattern{target.on_device().allocation,
                                  target.on_device().origin[0],
                                  region[0] * region[1],
                                  {static_cast<uint8_t>(value)}};
            runtime.gpu.ask(pattern);
            action = pattern;
        } else {
            const live::Write write{target.on_device(), region, Bytes(region[0] * region[1], value)};
            runtime.gpu.ask(write);
            action = runtime.gpu.upload_of(write);
        }
        target.note(runtime, region, true, runtime.streams.issue(queue, action, blocks));
    }
}

}  // namespace passlens::cuda
