#include "cuda_runtime/written_bytes.hpp"

#include <algorithm>
#include <bit>

namespace passlens::cuda {
namespace {

/// It depends on the address, so a copy of it elsewhere counts as written. It is never 0 or 255, which fills often are.
uint8_t noise_for(const uint8_t& byte) {
    constexpr uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    uint64_t mixed = std::bit_cast<uintptr_t>(&byte) * golden_ratio;
    mixed = (mixed ^ mixed >> 32) * golden_ratio;
    return static_cast<uint8_t>(1 + ((mixed >> 32) * 254 >> 32));
}

}  // namespace

WrittenBytes::WrittenBytes(std::span<uint8_t> bytes, bool is_written)
    : bytes_(bytes), states_(bytes.size(), is_written ? unsent : unwritten) {
    if (is_written) return;
    for (uint8_t& byte : bytes) byte = noise_for(byte);
}

void WrittenBytes::mark(size_t first, size_t end) {
    for (State& state : std::span(states_).subspan(first, end - first)) {
        if (state != unwritten) continue;
        state = unsent;
        has_unsent_ = true;
    }
}

void WrittenBytes::find_unheard_writes(size_t first, size_t end) {
    // A written byte may equal the noise, so those near a change count too. Four in a row do once in 4 billion times.
    constexpr size_t margin = 4;
    const auto before = [&](size_t at) { return at - std::min(at, margin); };
    const auto after = [&](size_t at) { return std::min(at + margin, bytes_.size()); };
    // Bytes are marked a whole run at a time, since a marked byte no longer speaks for its neighbours.
    const auto is_changed = [&](size_t at) { return states_[at] == unwritten && bytes_[at] != noise_for(bytes_[at]); };
    for (size_t at = before(first); at < after(end); ++at) {
        if (!is_changed(at)) continue;
        Run run{at, at + 1};
        for (size_t next = run.first; next > before(before(run.first)); --next)
            if (is_changed(next - 1)) run.first = next - 1;
        for (size_t next = run.second; next < after(after(run.second)); ++next)
            if (is_changed(next)) run.second = next + 1;
        mark(before(run.first), after(run.second));
    }
}

size_t WrittenBytes::count_unwritten(size_t first, size_t end) {
    const std::span states = std::span(states_).subspan(first, end - first);
    if (std::ranges::find(states, unwritten) == states.end()) return 0;
    find_unheard_writes(first, end);
    return std::ranges::count(states, unwritten);
}

size_t WrittenBytes::first_unwritten(size_t from) const {
    return std::ranges::find(std::span(states_).subspan(from), unwritten) - std::span(states_).begin();
}

void WrittenBytes::begin_sharing() {
    agreed_.assign(bytes_.begin(), bytes_.end());
}

std::vector<WrittenBytes::Run> WrittenBytes::changes(size_t longest_hole) const {
    // Shorter gaps between changes go along, or equal bytes would cut a picture into thousands of copies.
    constexpr size_t longest_gap = 256;
    std::vector<Run> runs;
    size_t holes = 0;
    for (size_t at = 0; at < bytes_.size(); ++at) {
        if (states_[at] == unwritten) {
            ++holes;
        } else if (states_[at] == unsent || bytes_[at] != agreed_[at]) {
            if (runs.empty() || holes > longest_hole || at >= runs.back().second + longest_gap)
                runs.emplace_back(at, at);
            runs.back().second = at + 1;
            holes = 0;
        }
    }
    // A pointer is sent whole.
    for (auto& [first, end] : runs) {
        while (first % sizeof(void*) != 0 && states_[first - 1] != unwritten) --first;
        while (end % sizeof(void*) != 0 && end < bytes_.size() && states_[end] != unwritten) ++end;
    }
    return runs;
}

std::vector<WrittenBytes::Run> WrittenBytes::take_changes() {
    if (!has_unsent_ && std::ranges::equal(bytes_, agreed_)) return {};
    find_unheard_writes(0, bytes_.size());
    // Each run is a command. Where there would be too many, holes count as written: first padding, and then all.
    constexpr size_t max_runs = 4096;
    std::vector<Run> runs;
    for (const size_t longest_hole : {size_t{0}, sizeof(void*), SIZE_MAX})
        if (runs = changes(longest_hole); runs.size() <= max_runs) break;
    for (const auto& [first, end] : runs) {
        std::ranges::copy(bytes_.subspan(first, end - first), &agreed_[first]);
        std::ranges::fill(std::span(states_).subspan(first, end - first), sent);
    }
    has_unsent_ = false;
    return runs;
}

void WrittenBytes::receive(size_t first, std::span<const uint8_t> values, std::span<const uint8_t> flags) {
    for (size_t index = 0; index < values.size(); ++index) {
        const size_t at = first + index;
        const uint8_t value = flags[index] != 0 ? values[index] : noise_for(bytes_[at]);
        // Only what the device changed, since another of the host's threads may be writing between.
        if (value != agreed_[at]) bytes_[at] = agreed_[at] = value;
        states_[at] = flags[index] != 0 ? sent : unwritten;
    }
}

}  // namespace passlens::cuda
