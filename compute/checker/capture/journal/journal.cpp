#include "journal/journal.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "system/call_stack.hpp"

namespace passlens {
namespace {

/// A file of the whole run has room for the host's lines beside this.
constexpr uint64_t max_journal_bytes = max_recording_bytes - (64 << 20);

}  // namespace

Journal::Journal() {
    if (const char* folder = std::getenv(journal_folder_variable)) folder_ = folder;
}

void Journal::write(const std::string& entry) {
    if (!is_recording()) return;
    if (!file_) file_.emplace(folder_);
    if ((bytes_ += entry.size()) > max_journal_bytes || allocations_ >= static_cast<int>(max_allocations)) {
        file_->append(unseen_entry(fmt::format("The recording stops at its limit of {} GB or a million allocations.",
                                               max_recording_bytes >> 30)));
        has_failed_ = true;
    } else if (!file_->append(entry)) {
        file_->mark_as_cut();
        has_failed_ = true;
    }
}

int Journal::add(const Source& program) {
    if (is_recording()) write(entry_of(program));
    return programs_++;
}

int Journal::add(const Allocation& allocation) {
    if (is_recording()) write(entry_of(allocation));
    return allocations_++;
}

Enqueue Journal::add(const Launch& launch) {
    const auto [known, is_new] = launches_.try_emplace(entry_of(launch), launches_.size());
    if (is_new) write(known->first);
    return {known->second};
}

int Journal::host_bytes(std::span<const uint8_t> bytes) {
    if (!is_recording()) return allocations_++;
    const XXH128_hash_t digest = XXH3_128bits(bytes.data(), bytes.size());
    const auto [known, is_new] = host_allocations_.try_emplace({digest.high64, digest.low64});
    if (is_new)
        known->second = add(Allocation{.name = "the host's memory",
                                       .layout = Layout::list_of(Scalar::u8, bytes.size()),
                                       .contents = Bytes(bytes.begin(), bytes.end()),
                                       .on_host = true});
    return known->second;
}

int Journal::stack() {
    if (!is_recording()) return -1;
    const auto [known, is_new] = stacks_.try_emplace(return_addresses(), stacks_.size());
    if (is_new) {
        Stack frames;
        for (void* address : known->first)
            if (const auto place = place_in_module(address)) frames.push_back({place->first, place->second});
        write(entry_of(frames));
    }
    return known->second;
}

int Journal::issue(const HostCommand& command, int stack) {
    if (is_recording()) write(entry_of(command, stack));
    return commands_++;
}

void Journal::seen(int command, std::span<const uint8_t> bytes) {
    if (is_recording()) write(seen_entry(command, host_bytes(bytes)));
}

void Journal::describe(const ArrayNews& news) {
    if (is_recording()) write(entry_of(news));
}

void Journal::unseen(const std::string& sentence) {
    if (sentences_.insert(sentence).second) write(unseen_entry(sentence));
}

void Journal::remark(const std::string& sentence) {
    if (sentences_.insert(sentence).second) write(remark_entry(sentence));
}

}  // namespace passlens
