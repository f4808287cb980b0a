#pragma once

#include <list>
#include <memory>

#include "opencl_layer/timeline.hpp"
#include "system/touch_watch.hpp"

namespace passlens::layer {

/// A copy to or from the host's memory, or a map, that the host has not waited for yet.
struct Transfer {
    enum Kind : uint8_t { upload, read, map };

    Kind kind = upload;
    Block host;
    std::string buffer;
    int step = -1;
    cl_event event = nullptr;  ///< Retained, unless it is an upload's.
    Bytes bytes;               ///< What was uploaded, or the rows of a scattered read.
    std::shared_ptr<TouchWatch> watch;
    const uint8_t* drivers = nullptr;  ///< Where the driver puts the bytes that watched memory is waiting for.
    bool is_blank = false;             ///< A map that reads nothing.

    bool watches_pages() const { return watch && watch->watches_pages(); }
    bool was_touched() const { return watch && watch->was_touched(); }
};

/// Finds the host's memory being used too early, and records what reads gave once they are awaited.
class Transfers {
public:
    Transfers(Journal& journal, Timeline& timeline) : journal_(&journal), timeline_(&timeline) {}

    void add(Transfer transfer);
    /// The events of the reads and maps whose memory a new command will use. They must end before `hand_over`.
    std::vector<cl_event> events_in_the_way(const Block& host) const;
    /// Ends the transfers whose memory a new command uses, and reports those that it does not follow.
    void hand_over(const Block& host, bool writes, const Step& next);
    /// Copies that are still under way may use it, until the step is awaited.
    void keep(std::shared_ptr<void> memory, int step) { kept_.emplace_back(step, std::move(memory)); }
    void end_awaited();
    void end_program();
    /// For the caller to release, where no lock of the driver's is held.
    std::vector<cl_event> take_spent_events() { return std::exchange(spent_events_, {}); }

private:
    /// Returns whether it has reported a fault.
    bool check(const Transfer& transfer);
    void deliver(Transfer& transfer);
    void report(const Transfer& transfer, const std::string& text);

    Journal* journal_;
    Timeline* timeline_;
    std::list<Transfer> pending_;
    std::vector<cl_event> spent_events_;
    std::vector<std::pair<int, std::shared_ptr<void>>> kept_;
};

}  // namespace passlens::layer
