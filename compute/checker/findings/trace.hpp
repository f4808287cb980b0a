#pragma once

#include "findings/replay_result.hpp"

// What a replay can tell beyond its findings. Passes are those of the lockstep run, counted from 1; pass 0 is what
// the host put in a buffer.
namespace passlens {

/// How a read stands to the one that lockstep makes in its place. These are bits, as a write may come from both.
enum Timing : uint8_t { on_time = 0, too_old = 1, too_new = 2 };

/// An event names its allocation in a byte.
constexpr size_t max_traced_allocations = 256;

/// Up to four bytes of a write to a buffer, or, with no bytes, a stale read of one.
struct Event {
    uint32_t offset = 0;
    uint32_t before = 0, after = 0;
    uint16_t pass = 0;
    uint8_t buffer = 0;
    uint8_t size : 4 = 0;
    uint8_t timing : 4 = on_time;  ///< Of a write: of the reads that it was computed from.
};

/// A stretch of events of one group and pass.
struct Step {
    uint32_t end_event = 0;
    uint32_t launch = 0, group = 0, pass = 0;
};

/// The pixels that a group reads and writes, as inclusive corners, and the steps in which it runs.
struct Footprint {
    static constexpr std::array<int32_t, 4> nowhere{INT32_MAX, INT32_MAX, -1, -1};
    std::array<int32_t, 4> reads = nowhere, writes = nowhere;
    uint32_t first_step = UINT32_MAX, last_step = 0;
};

struct Trace {
    std::vector<BufferFrame> intended;  ///< One for each pass.
    std::vector<Event> events;
    std::vector<Step> steps;
    std::vector<std::vector<Footprint>> footprints;  ///< By launch and group.
    bool cut_short = false;                          ///< The log ran out of room.
    Replay replay;
    std::vector<std::vector<uint32_t>> finding_pixels;  ///< For each finding: indices into the first output's pixels.

    void serialize(auto& archive) { archive(intended, events, steps, footprints, cut_short, replay, finding_pixels); }
};

/// One write of a pixel.
struct Watch {
    int buffer = 0;
    uint32_t x = 0, y = 0;
    int pass = 0;
    uint32_t launch = 0, group = 0;

    bool operator==(const Watch&) const = default;
    void serialize(auto& archive) { archive(buffer, x, y, pass, launch, group); }
};

/// A value that went into a write.
struct Tap {
    enum State : uint8_t { written, unwritten, out_of_bounds };

    std::string memory;
    int buffer = -1;  ///< If it is a pixel of a picture.
    uint32_t x = 0, y = 0;
    State state = written;
    Timing timing = on_time;
    std::vector<double> saw, should_see;
    int pass = 0, intended_pass = 0;
    std::optional<Actor> writer;  ///< Of what it saw.
    /// Of what it should have seen, where that is another write.
    std::optional<std::array<uint32_t, 3>> intended_group;
    Place place;

    // If it came through local memory.
    std::string tile;
    Actor loader;
    Place tile_place;
    bool tile_was_stale = false;

    void serialize(auto& archive) {
        archive(memory, buffer, x, y, state, timing, saw, should_see, pass, intended_pass, writer, intended_group,
                place, tile, loader, tile_place, tile_was_stale);
    }
};

struct PixelHistory {
    Watch watch;
    std::optional<Actor> writer;  ///< Empty if nothing wrote it.
    Place place;
    std::vector<double> value, intended_value;
    std::vector<Tap> taps;

    void serialize(auto& archive) { archive(watch, writer, place, value, intended_value, taps); }
};

}  // namespace passlens
