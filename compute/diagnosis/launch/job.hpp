#pragma once

#include <array>
#include <numeric>
#include <utility>

#include "recording/output.hpp"
#include "recording/recording.hpp"
#include "recording/signature.hpp"

// A project's launches with every formula worked out: one program, and one result.
namespace passlens {

constexpr size_t max_buffers = 100;

/// A rectangular copy. Every x is in bytes, and every y in rows.
struct Transfer {
    std::array<size_t, 2> region{}, host_origin{}, device_origin{};
    size_t host_pitch = 0, device_pitch = 0;

    size_t host_offset(size_t row) const { return (host_origin[1] + row) * host_pitch + host_origin[0]; }
    size_t device_offset(size_t row) const { return (device_origin[1] + row) * device_pitch + device_origin[0]; }
};

/// The copy of every pixel, to or from rows with no padding.
inline Transfer whole_transfer(const Layout& layout) {
    return {
        .region = {layout.row_bytes(), layout.height}, .host_pitch = layout.row_bytes(), .device_pitch = layout.pitch};
}

struct Buffer : Allocation {
    std::optional<Transfer> upload;  ///< From `host`. Without one, the buffer is unwritten.
    Bytes host;
    size_t host_rows = 0;  ///< If `host` is the image.

    /// Its memory before the first launch, with zeros where it is unwritten.
    Bytes initial_bytes() const;
};

/// Its allocations are slots. A slot is a buffer's name: a swap moves buffers between slots.
struct RepeatedLaunch : Launch {
    int repeat = 1;
    std::optional<std::array<int, 2>> swap;
    bool round_trip = false;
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
    std::vector<RepeatedLaunch> launches;
    int result_slot = 0;
    Transfer readback;
    Bytes readback_onto;  ///< The host's picture before the read-back. If empty, zeros that count as unwritten.
    std::vector<Place> waived_lines;

    /// Calls `run(launch, slots)` for each launch and repeat, and returns the slots at the end.
    Slots for_each_launch(const auto& run) const {
        Slots slots(buffers.size());
        std::iota(slots.begin(), slots.end(), 0);
        for (const RepeatedLaunch& launch : launches)
            for (int done = 0; done < launch.repeat; ++done) {
                if (done > 0 && launch.swap) std::swap(slots[(*launch.swap)[0]], slots[(*launch.swap)[1]]);
                run(launch, std::as_const(slots));
            }
        return slots;
    }

    int launch_count() const;
    Traffic traffic() const;
    const Buffer& result() const { return buffers.at(result_slot); }
};

/// The job as the host's commands. Its buffers are the first allocations, and its result is the only output.
Recording recording_of(const Job& job);

/// The host's picture after the read-back, with no padding. Empty if the run did not finish.
const Bytes& result_of(const Output& output);

}  // namespace passlens
