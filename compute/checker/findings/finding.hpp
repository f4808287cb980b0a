#pragma once

#include "recording/grid.hpp"
#include "recording/source.hpp"
#include "recording/space.hpp"

namespace passlens {

enum class FindingKind : uint8_t {
    stale_read,
    write_race,
    divergent_barrier,
    out_of_bounds,
    unwritten_read,
    unwritten_output
};

template <>
struct Names<FindingKind> {
    static constexpr std::string_view what = "finding";
    static constexpr std::string_view words[] = {"stale-read",    "write-race",     "divergent-barrier",
                                                 "out-of-bounds", "unwritten-read", "unwritten-output"};
};

/// Why something is only a note.
enum class Excuse : uint8_t { none, same_value, atomic, no_effect, waived };

/// One cause, however often it happened, with its first example.
struct Finding {
    FindingKind kind = FindingKind::stale_read;
    Excuse excuse = Excuse::none;
    Space space = Space::global;
    std::optional<Across> across;
    std::string buffer;
    Place place;        ///< Of the read, in a stale read.
    Place other_place;  ///< Of the write, the other write, or the other barrier.
    uint64_t count = 0;

    Actor actor, other_actor;
    int program = 0;
    bool is_cuda = false;
    int launch = 0;  ///< Counted from 0, in the order of the commands.
    bool is_of_only_launch = false;
    std::optional<Layout> layout;  ///< Of the memory, if it is one of the recording's allocations.
    int64_t offset = 0;
    size_t size = 0;          ///< Of the access. For a barrier: the work-items that reached it.
    size_t memory_bytes = 0;  ///< For a barrier: the work-items in a group.
    std::optional<std::array<int64_t, 3>> coordinates;  ///< In place of the offset, outside an image object.
    bool is_write = false;
    bool is_freed = false;
    bool read_came_first = false;  ///< Or, in a write race, one of the writers had read the value.
    bool is_outer_ring = false;    ///< For unwritten output: the pixels form a frame around a written rectangle.

    std::vector<size_t> entries;  ///< Within the replay only: the entries of its log that were merged into this.

    bool is_fault() const { return excuse == Excuse::none; }
    void serialize(auto& archive) {
        archive(kind, excuse, space, across, buffer, place, other_place, count, actor, other_actor, program, is_cuda,
                launch, is_of_only_launch, layout, offset, size, memory_bytes, coordinates, is_write, is_freed,
                read_came_first, is_outer_ring);
    }
};

}  // namespace passlens
