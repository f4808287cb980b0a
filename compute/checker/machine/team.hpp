#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace passlens {

/// Work-items that move together: those at the earliest stop always go first, so that branches join again.
template <typename Item>
class Team {
public:
    /// Level 0 is for work-items that have not started, and the last for those that wait on a flag.
    explicit Team(size_t stops) : levels_(stops + 2), earliest_(levels_.size()) {}

    size_t last_level() const { return levels_.size() - 1; }
    bool can_run() const { return earliest_ < levels_.size(); }

    [[gnu::always_inline]] void add(size_t level, Item item) {
        levels_[level].emplace_back(item.group, item.index);
        earliest_ = std::min(earliest_, level);
    }

    /// Returns the level, whose work-items are now in `items`.
    size_t take_earliest(std::vector<Item>& items) {
        const size_t level = earliest_;
        items.clear();
        items.swap(levels_[level]);
        while (can_run() && levels_[earliest_].empty()) ++earliest_;
        return level;
    }

    /// Whether all that can run have yielded, and `progress` is as it was when they last had.
    bool is_spinning(uint64_t progress) {
        return earliest_ == last_level() && std::exchange(progress_at_yield_, progress) == progress;
    }

private:
    std::vector<std::vector<Item>> levels_;
    size_t earliest_;
    uint64_t progress_at_yield_ = UINT64_MAX;
};

}  // namespace passlens
