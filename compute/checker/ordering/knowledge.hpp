#pragma once

#include <cstdint>
#include <map>

namespace passlens {

/// Which accesses of others are known to have happened, through releases and acquires. A work-item's stamps only grow,
/// so one stamp stands for all before it.
class Knowledge {
public:
    /// All that a group did before the barrier at which `phase` began.
    void add_group(uint32_t group, uint32_t phase) { raise(key_of(group, whole_group), phase - 1); }
    void add_item(uint32_t group, uint32_t item, uint32_t stamp) { raise(key_of(group, item), stamp); }
    void add(const Knowledge& more) {
        for (const auto& [key, stamp] : more.latest_) raise(key, stamp);
    }

    bool includes_group(uint32_t group, uint32_t stamp) const { return reaches(key_of(group, whole_group), stamp); }
    bool includes_item(uint32_t group, uint32_t item, uint32_t stamp) const {
        return reaches(key_of(group, item), stamp);
    }

private:
    static constexpr uint32_t whole_group = UINT32_MAX;

    static uint64_t key_of(uint32_t group, uint32_t item) { return uint64_t{group} << 32 | item; }
    void raise(uint64_t key, uint32_t stamp) { latest_[key] = std::max(latest_[key], stamp); }
    bool reaches(uint64_t key, uint32_t stamp) const {
        const auto found = latest_.find(key);
        return found != latest_.end() && found->second >= stamp;
    }

    std::map<uint64_t, uint32_t> latest_;
};

}  // namespace passlens
