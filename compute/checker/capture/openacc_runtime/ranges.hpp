#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <utility>

namespace passlens::openacc {

/// Of the host's addresses, or the device's: the two never overlap.
struct Range {
    uintptr_t begin = 0, end = 0;

    static Range of(const volatile void* start, size_t bytes) {
        return {reinterpret_cast<uintptr_t>(start), reinterpret_cast<uintptr_t>(start) + bytes};
    }
    size_t size() const { return end - begin; }
    bool is_empty() const { return end <= begin; }
    bool holds(Range other) const { return begin <= other.begin && other.end <= end; }
    Range shared_with(Range other) const { return {std::max(begin, other.begin), std::min(end, other.end)}; }
    Range joined_with(Range other) const {
        return is_empty() ? other : Range{std::min(begin, other.begin), std::max(end, other.end)};
    }
};

/// Values on ranges that do not overlap.
template <typename Value>
class RangeMap {
public:
    struct Entry {
        Range range;
        Value value;
    };

    /// Those that overlap it, in order.
    auto within(Range range) {
        auto first = by_end_.upper_bound(range.begin);
        auto last = first;
        while (last != by_end_.end() && last->second.range.begin < range.end) ++last;
        return Found{first, last};
    }
    bool is_empty() const { return by_end_.empty(); }

    /// Cuts those that overlap it only in part.
    void erase(Range range) {
        for (auto at = by_end_.upper_bound(range.begin); at != by_end_.end() && at->second.range.begin < range.end;) {
            const Entry old = std::move(at->second);
            at = by_end_.erase(at);
            if (old.range.begin < range.begin) by_end_[range.begin] = {{old.range.begin, range.begin}, old.value};
            if (old.range.end > range.end) by_end_[old.range.end] = {{range.end, old.range.end}, old.value};
        }
    }
    void assign(Range range, Value value) {
        erase(range);
        if (!range.is_empty()) by_end_[range.end] = {range, std::move(value)};
    }

private:
    using Entries = std::map<uintptr_t, Entry>;
    struct Found {
        typename Entries::iterator first, last;

        auto begin() const { return first; }
        auto end() const { return last; }
        Entry* front() const { return first == last ? nullptr : &first->second; }
    };

    Entries by_end_;
};

/// Calls `visit` with each longest run of numbers in `range` that pass the test.
void for_runs(Range range, const auto& passes, const auto& visit) {
    for (uintptr_t at = range.begin; at < range.end; ++at) {
        const uintptr_t first = at;
        while (at < range.end && passes(at)) ++at;
        if (at > first) visit(Range{first, at});
    }
}

}  // namespace passlens::openacc
