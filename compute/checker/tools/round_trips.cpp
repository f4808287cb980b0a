#include "tools/round_trips.hpp"

#include "recording/command_numbers.hpp"
#include "recording/host_rules.hpp"

namespace passlens {
namespace {

/// A flag or a count is read in order to decide something.
constexpr size_t least_trip_bytes = 256;

size_t digest_of(const Bytes& bytes) {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace

void RoundTripDetector::on_command_end(const HostCommand& command) {
    if (const auto* read = std::get_if<ReadBack>(&command.action)) note_read(*read);
    if (const auto* copy = std::get_if<Copy>(&command.action)) note_upload(*copy);
}

size_t RoundTripDetector::digest_of_hosts(int allocation) {
    const auto [known, is_new] = digests_.try_emplace(allocation);
    if (is_new) known->second = digest_of(machine().recording().allocations[allocation].contents);
    return known->second;
}

void RoundTripDetector::note_read(const ReadBack& read) {
    const Region& region = machine().allocation(read.from.allocation);
    if (read.is_probe || region.is_freed || read.region[0] * read.region[1] < least_trip_bytes) return;
    Bytes replayed;
    for (size_t row = 0; read.seen < 0 && row < read.region[1]; ++row) {
        const uint8_t* first = region.data() + read.from.offset_of(row);
        replayed.insert(replayed.end(), first, first + read.region[0]);
    }
    const size_t digest = read.seen < 0 ? digest_of(replayed) : digest_of_hosts(read.seen);
    // Bytes that the host had before need not have come from the read.
    if (!uploaded_.contains(digest)) reads_[digest] = machine().command_index();
}

void RoundTripDetector::note_upload(const Copy& copy) {
    const Recording& recording = machine().recording();
    const size_t bytes = copy.region[0] * copy.region[1];
    if (bytes < least_trip_bytes || !recording.allocations[copy.from.allocation].on_host) return;
    const size_t digest = digest_of_hosts(copy.from.allocation);
    const auto read = reads_.extract(digest);
    if (read.empty()) {
        uploaded_.insert(digest);
        return;
    }
    const int source = std::get<ReadBack>(recording.commands[read.mapped()].action).from.allocation;
    if (Finding* finding =
            faults_.add({HostRule::round_trip, machine().allocation(source).name, "", {}, read.mapped()}))
        finding->numbers = {static_cast<int64_t>(bytes), shown_number(recording, read.mapped())};
}

}  // namespace passlens
