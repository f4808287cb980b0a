#include "tools/round_trips.hpp"

#include "recording/host_rules.hpp"

namespace passlens {

void RoundTripDetector::on_command_end(const HostCommand& command) {
    // A flag or a count is read in order to decide something.
    constexpr size_t least_bytes = 256;
    const Recording& recording = machine().recording();
    // Bytes that the host had before need not have come from the read.
    if (const auto* read = std::get_if<ReadBack>(&command.action);
        read && !read->is_probe && read->seen >= 0 && !uploaded_.contains(read->seen))
        reads_[read->seen] = machine().command_index();
    const auto* copy = std::get_if<Copy>(&command.action);
    if (!copy || !recording.allocations[copy->from.allocation].on_host) return;
    const auto read = reads_.extract(copy->from.allocation);
    const size_t bytes = copy->region[0] * copy->region[1];
    if (read.empty())
        uploaded_.insert(copy->from.allocation);
    else if (bytes >= least_bytes)
        faults_.add(
            {HostRule::round_trip,
             machine().allocation(std::get<ReadBack>(recording.commands[read.mapped()].action).from.allocation).name,
             "",
             {static_cast<int64_t>(bytes), read.mapped() + 1},
             read.mapped()});
}

}  // namespace passlens
