#pragma once

#include <array>
#include <numeric>
#include <utility>

#include "launch/signature.hpp"

// A user's launches with every formula worked out. The device and the replay run the same value.
namespace passlens {

constexpr size_t max_buffers = 100;
constexpr size_t max_parameters = 100;

/// Bits as OpenCL C's CLK_ constants have them.
struct Sampler {
    enum Address : uint32_t { none = 0, clamp_to_edge = 2, clamp = 4, repeat = 6, mirrored_repeat = 8 };
    static constexpr uint32_t normalized_bit = 1, address_bits = 14, nearest_bit = 0x10, linear_bit = 0x20;
    uint32_t bits = clamp_to_edge | nearest_bit;

    Address address() const { return static_cast<Address>(bits & address_bits); }
    bool is_linear() const { return (bits & linear_bit) != 0; }
    bool is_normalized() const { return (bits & normalized_bit) != 0; }
    void serialize(auto& archive) { archive(bits); }
};

/// A rectangular copy. Every x is in bytes, and every y in rows.
struct Transfer {
    std::array<size_t, 2> region{}, host_origin{}, device_origin{};
    size_t host_pitch = 0, device_pitch = 0;

    size_t host_offset(size_t row) const { return (host_origin[1] + row) * host_pitch + host_origin[0]; }
    size_t device_offset(size_t row) const { return (device_origin[1] + row) * device_pitch + device_origin[0]; }
    void serialize(auto& archive) { archive(region, host_origin, device_origin, host_pitch, device_pitch); }
};

struct Layout {
    Scalar type = Scalar::u8;
    size_t channels = 1, width = 1, height = 1;
    size_t pitch = 0;
    bool is_picture = true;  ///< False for a plain list of values.

    size_t pixel_bytes() const { return size_of(type) * channels; }
    size_t row_bytes() const { return pixel_bytes() * width; }
    size_t bytes() const { return pitch * height; }
    Bytes without_padding(const Bytes& memory) const;
    /// Empty in a row's padding.
    std::optional<std::array<size_t, 2>> pixel_at(size_t offset) const {
        if (offset % pitch >= row_bytes()) return std::nullopt;
        return std::array{offset % pitch / pixel_bytes(), offset / pitch};
    }
    /// The copy of every pixel, to or from rows with no padding.
    Transfer whole() const {
        return {.region = {row_bytes(), height}, .host_pitch = row_bytes(), .device_pitch = pitch};
    }
    void serialize(auto& archive) { archive(type, channels, width, height, pitch, is_picture); }
};

struct Buffer {
    std::string name;
    Layout layout;
    std::optional<ImageKind> image;
    size_t layers = 1;  ///< An image's rows are shared evenly among them.
    bool normalized = false;
    Sampler sampler;                 ///< For a CUDA texture.
    std::optional<Transfer> upload;  ///< From `host`. Without one, the buffer is unwritten.
    Bytes host;
    size_t host_rows = 0;  ///< If `host` is the image.

    /// Its memory before the first launch, with zeros where it is unwritten.
    Bytes initial_bytes() const;
    void serialize(auto& archive) {
        archive(name, layout, image, layers, normalized, sampler, upload, host, host_rows);
    }
};

/// Where a buffer's address goes in a value. A slot is a buffer's name: a swap moves buffers between slots.
struct PointerField {
    size_t offset = 0;
    int slot = 0;

    void serialize(auto& archive) { archive(offset, slot); }
};

struct Argument {
    ParameterKind kind = ParameterKind::value;
    int slot = -1;
    size_t local_bytes = 0;
    Sampler sampler;
    Bytes value;
    std::vector<PointerField> pointers;
    bool in_constant_memory = false;

    void serialize(auto& archive) { archive(kind, slot, local_bytes, sampler, value, pointers, in_constant_memory); }
};

struct Launch {
    std::string kernel;
    std::vector<size_t> global, local;  ///< Without `local`, the device chooses.
    size_t shared_bytes = 0;
    std::vector<Argument> arguments;
    std::vector<int> written_slots;  ///< Those that it may write.
    int repeat = 1;
    std::optional<std::array<int, 2>> swap;
    bool round_trip = false;

    /// `local` in three dimensions. Without one: the largest divisors of the range up to 16x16, or 256 in one
    /// dimension.
    std::array<size_t, 3> replay_group() const;
    void serialize(auto& archive) {
        archive(kernel, global, local, shared_bytes, arguments, written_slots, repeat, swap, round_trip);
    }
};

/// The buffer that each slot names at some moment.
using Slots = std::vector<int>;

/// All copies between host and device.
struct Traffic {
    int64_t copies = 0;
    size_t bytes = 0;
};

struct Job {
    Source source;
    std::vector<Buffer> buffers;
    std::vector<Launch> launches;
    int result_slot = 0;
    Transfer readback;
    Bytes readback_onto;  ///< The host's picture before the read-back. If empty, zeros that count as unwritten.
    std::vector<int> waived_lines;

    /// Calls `run(launch, slots)` for each launch and repeat, and returns the slots at the end.
    Slots for_each_launch(const auto& run) const {
        Slots slots(buffers.size());
        std::iota(slots.begin(), slots.end(), 0);
        for (const Launch& launch : launches)
            for (int done = 0; done < launch.repeat; ++done) {
                if (done > 0 && launch.swap) std::swap(slots[(*launch.swap)[0]], slots[(*launch.swap)[1]]);
                run(launch, std::as_const(slots));
            }
        return slots;
    }

    int launch_count() const;
    Traffic traffic() const;
    const Buffer& result() const { return buffers.at(result_slot); }
    /// The host's picture before the read-back, with no padding.
    Bytes blank_result() const;
    void serialize(auto& archive) {
        archive(source, buffers, launches, result_slot, readback, readback_onto, waived_lines);
    }
};

/// A buffer's pixels at some moment, with no padding.
struct BufferFrame {
    int buffer = 0;
    int launch = 0;  ///< Counting every repeat, from 0.
    Bytes pixels;

    void serialize(auto& archive) { archive(buffer, launch, pixels); }
};

/// What a job left, on a device or in the replay.
struct Output {
    Bytes result;
    std::vector<BufferFrame> frames;
    bool frames_cut_short = false;
    std::string printed;
    double seconds = 0;       ///< Of the launches.
    double copy_seconds = 0;  ///< On a device: of all copies to and from the host.

    void serialize(auto& archive) { archive(result, frames, frames_cut_short, printed, seconds, copy_seconds); }
};

/// Frames stop being kept past this many bytes.
constexpr size_t max_frame_bytes = size_t{1} << 30;

}  // namespace passlens
