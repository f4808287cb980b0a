#pragma once

#include <unordered_map>

#include "findings/trace.hpp"
#include "tools/frame_recorder.hpp"

namespace passlens {

/// For each work-item of each launch, a list of small numbers, kept as runs.
class ItemStreams {
public:
    void begin_launch(size_t items);
    void append(size_t item, uint16_t value);

    /// Reads one launch's lists back. Past a list's end it gives `otherwise`.
    class Reader {
    public:
        Reader() = default;
        Reader(const ItemStreams& streams, size_t launch);
        uint16_t next(size_t item, uint16_t otherwise);

    private:
        const ItemStreams* streams_ = nullptr;
        std::vector<std::pair<uint32_t, uint16_t>> cursors_;  ///< A run, and how much of it is used.
    };

private:
    struct Run {
        uint32_t next = 0;
        uint16_t value = 0, count = 0;
    };

    std::vector<Run> runs_{1};  ///< Run 0 stands for none.
    std::vector<std::vector<uint32_t>> first_runs_;
    std::vector<uint32_t> last_runs_;
};

/// Which write each place of shared memory holds: for a picture its pass, and for anything else a count.
class Versions {
public:
    struct Version {
        uint16_t number = 0;
        Timing timing = on_time;  ///< In local memory: of the reads that it was computed from.
    };

    Version& at(const Machine& machine, const Access& access);
    /// Sets the number of every byte of a write.
    void set(const Machine& machine, const Access& access, Version version);
    void forget_group(uint32_t group);

private:
    std::unordered_map<const Memory*, std::vector<Version>> shared_;
    std::unordered_map<uint32_t, std::map<uint32_t, std::vector<Version>>> local_;
    const Memory* last_memory_ = nullptr;
    std::vector<Version>* last_ = nullptr;
};

/// What the author meant: the lockstep run's frames, the pass of each write, and what each doubtful read saw.
struct Intention {
    std::vector<BufferFrame> frames;  ///< In the order of their passes.
    ItemStreams reads, writes;
    std::vector<std::vector<uint32_t>> writers;  ///< For each pass and pixel: the group that wrote it.

    Intention(const Recording& recording, double time_limit, const ProgramSupplier& programs);
};

/// A work-item's number within its launch.
inline size_t item_number(const Machine& machine) {
    return size_t{machine.group_index()} * machine.grid().group_items() + machine.item_index();
}

}  // namespace passlens
