#pragma once

#include <unordered_map>

#include "ordering/clock.hpp"
#include "recording/space.hpp"

namespace passlens {

/// Global and constant memory have one clock, and local memory another, since a fence may order either alone.
template <typename Value>
using BySpace = std::array<Value, 2>;

constexpr size_t clock_of(Space space) {
    return space == Space::local ? 1 : 0;
}

/// A bit for each space that a barrier or fence orders, as OpenCL C's flags have them.
constexpr uint32_t local_fence = 1, global_fence = 2;

/// The memory order and scope of an atomic or a fence.
struct Strength {
    bool acquires = false, releases = false;
    Scope scope = Scope::device;
};

/// What happens before what in a launch: the languages' rules for barriers, fences and atomics, told to two clocks.
///
/// Beyond C++'s rules, CUDA's guide hands data on with one __threadfence() before a relaxed atomic, and none after it.
/// So in CUDA an atomic that follows a fence acquires too, and a block's barrier passes its threads' fences on.
class Ordering {
public:
    struct Rules {
        bool is_cuda = false;
        bool hands_over = true;  ///< If nothing can acquire, releases are not followed.
        bool has_local_memory = true;
        Scope narrowest = Scope::warp;
    };

    /// The bytes of an atomic, and the value that they hold.
    struct Location {
        Space space = Space::global;
        uint64_t place = 0;  ///< Unique in its space.
        uint64_t value = 0;
    };

    /// What is kept for a running group.
    class Group {
        friend Ordering;

        struct Fences {
            BySpace<Signal> released;  ///< By its fences, for the atomics that follow.
            BySpace<Signal> seen;      ///< By its atomics, for the fences that follow.
            Scope fenced = Scope::item;

            void add(const Fences& more);
        };

        struct Left {
            BySpace<Signal> signals;
            uint64_t value = 0;  ///< If the location holds another, a plain write has ended the chain.
        };

        uint32_t index_ = 0;
        BySpace<Clock::GroupTime> times_;
        std::map<uint32_t, Fences> fences_;  ///< By work-item.
        Fences before_barrier_;
        std::unordered_map<uint64_t, Left> locations_;

    public:
        const Clock::GroupTime& time(size_t clock) const { return times_[clock]; }
    };

    /// Local arrays do not outlast a launch, so their clock starts again with each.
    explicit Ordering(uint32_t lap = Clock::usual_lap) : clocks_{Clock(lap), Clock(0)} {}

    void begin_launch(const Grid& grid, const Rules& rules);
    void begin_group(Group& group, uint32_t index);
    void barrier(Group& group, uint32_t fences);
    void warp_barrier(Group& group, uint32_t first_item, uint32_t lanes, uint32_t fences);
    /// Every group must then begin again.
    void grid_barrier();
    void fence(Group& group, uint32_t item, uint32_t fences, Strength strength);

    /// Before an atomic's access, if its result is used. Returns whether it follows a fence, and so comes after the
    /// atomics whose value it has read.
    bool observe(Group& group, uint32_t item, const Location& location, Strength strength);
    /// After an atomic's write. One that has not read the old value ends the chain of releases.
    void publish(Group& group, uint32_t item, const Location& location, uint64_t written, bool has_read,
                 Strength strength);

    /// Whether what an atomic read may have decided that two accesses do not race.
    bool rests_on_acquires() const {
        return has_followed_others_ || (has_observed_ && std::ranges::any_of(clocks_, &Clock::has_used_knowledge));
    }

    Clock& clock(size_t index) { return clocks_[index]; }
    const Clock& clock(size_t index) const { return clocks_[index]; }

private:
    void for_spaces(uint32_t fences, const auto& visit) const;
    /// In OpenCL an atomic orders only the space that it lies in.
    uint32_t spaces_of(const Location& location) const;
    Reach reach_of(const Group& group, uint32_t item, Scope scope) const {
        return {group.index_, item, scope, rules_.narrowest};
    }
    std::unordered_map<uint64_t, Group::Left>& locations_in(Group& group, Space space) {
        return space == Space::local ? group.locations_ : locations_;
    }

    BySpace<Clock> clocks_;
    Rules rules_;
    bool has_observed_ = false, has_followed_others_ = false;
    std::unordered_map<uint64_t, Group::Left> locations_;
};

}  // namespace passlens
