#pragma once

#include <limits>

#include "journal/journal.hpp"
#include "openacc_runtime/device_memory.hpp"
#include "recording/host_rules.hpp"

namespace passlens::openacc {

constexpr int default_queue = -1, no_queue = -2;
/// By which a program names the queue that is the default at the start. Such numbers are never negative.
constexpr int first_default_queue = std::numeric_limits<int>::max();

/// One directive, or one call of the API.
struct Directive {
    std::string_view name;
    int queue = no_queue;
    int stack = -1;
};

/// Writes what the program does to its journal. Faults and races are judged here, where regions can be watched, so
/// the commands are recorded as if each were awaited.
class Log {
public:
    Journal& journal() { return journal_; }
    Directive directive(std::string_view name, int queue = no_queue) {
        return {name, queue_for(queue), journal_.stack()};
    }
    int queue_for(int queue) const {
        if (queue == default_queue) queue = default_async;
        return queue == first_default_queue ? default_queue : queue;
    }

    Site issue(const Directive& directive, decltype(HostCommand::action) action);
    /// Gives it a name and a place in the recording.
    void add(Block& block);
    /// A copy that gives a block's recorded bytes their present values. None once the recording has had its share.
    std::optional<Copy> copy_into(const Block& block, Range offsets);
    bool has_all_bytes() const { return stored_bytes_ <= max_stored_bytes; }

    /// Reports it at the present line, unless its rule was already broken for `cause`, which is a stack.
    void report(Mishap mishap, int cause, Site other = {});
    void report_at(int stack, Mishap mishap, int cause, Site other = {});
    bool has_faults() const;
    /// The same, and ends the program, as a device's runtime does.
    [[noreturn]] void refuse(Mishap mishap, Site other = {});
    [[noreturn]] static void stop_program();

    /// The one under way, from its first clause on. If anything is refused, it still counts as a launch.
    std::optional<Directive> region;
    int default_async = first_default_queue;

private:
    static constexpr size_t max_stored_bytes = size_t{256} << 20;

    Journal journal_;
    std::set<std::pair<HostRule, int>> reported_;
    size_t stored_bytes_ = 0;
    int array_count_ = 0;
};

}  // namespace passlens::openacc
