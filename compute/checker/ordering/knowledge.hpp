#pragma once

#include <cstdint>
#include <memory>

namespace passlens {

/// Which accesses of others are known to have happened, through releases and acquires: the latest stamp for each of the
/// clock's keys. A work-item's stamps only grow, so one stands for all before it.
///
/// It is a trie whose copies share their nodes. A million work-items that hand on through one counter each copy a
/// path, where a plain vector clock would be copied whole.
class Knowledge {
public:
    void raise(uint64_t key, uint32_t stamp);
    void add(const Knowledge& more);

    /// 0 if nothing is known.
    uint32_t at(uint64_t key) const;
    bool is_empty() const { return !root_; }

private:
    void grow();

    std::shared_ptr<void> root_;  ///< A leaf at height 0, and otherwise a branch.
    int height_ = 0;
};

}  // namespace passlens
