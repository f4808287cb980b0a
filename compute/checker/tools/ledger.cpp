#include "tools/ledger.hpp"

#include "base/errors.hpp"

namespace passlens {
namespace {

constexpr size_t max_ledger_bytes = size_t{6} << 30;

}  // namespace

void Ledger::clear() {
    if (!is_empty()) *this = {};
}

Ledger::Block* Ledger::find(uint32_t memory, size_t offset, uint32_t owner) {
    if (memory >= has_blocks_.size() || !has_blocks_[memory]) return nullptr;
    const auto found = blocks_.find(key_of(memory, offset));
    return found == blocks_.end() || found->second.group != owner ? nullptr : &found->second;
}

Ledger::Block& Ledger::open(uint32_t memory, size_t offset, uint32_t owner) {
    if (memory >= has_blocks_.size()) has_blocks_.resize(memory + 1);
    has_blocks_[memory] = true;
    const auto [found, is_new] = blocks_.try_emplace(key_of(memory, offset));
    if (is_new) take(sizeof(Block) + heap_overhead);
    if (std::exchange(found->second.group, owner) != owner) erase_if(found->second, [](const Entry&) { return true; });
    return found->second;
}

Ledger::Entry& Ledger::add(Block& block, const Kind& kind, uint32_t stamp, uint32_t group) {
    const auto entry = std::ranges::find_if(block.entries, [&](const Kind& other) { return other == kind; });
    if (entry == block.entries.end()) {
        take(sizeof(Entry) + heap_overhead);
        return block.entries.emplace_back(Entry{kind, {stamp}, group});
    }
    if (entry->stamps.back() == stamp) return *entry;
    if (entry->only_group != group) entry->only_group = many_groups;
    entry->behind_phase = 0;
    take(sizeof stamp);
    entry->stamps.push_back(stamp);
    return *entry;
}

void Ledger::join_equal_entries(Block& block) {
    for (auto entry = block.entries.begin(); entry != block.entries.end();) {
        const auto first = std::find_if(block.entries.begin(), entry,
                                        [&](const Kind& other) { return other == static_cast<const Kind&>(*entry); });
        if (first == entry) {
            ++entry;
            continue;
        }
        first->stamps.insert(first->stamps.end(), entry->stamps.begin(), entry->stamps.end());
        if (first->only_group != entry->only_group) first->only_group = many_groups;
        first->behind_phase = 0;
        entry = block.entries.erase(entry);
    }
}

void Ledger::take(size_t bytes) {
    if ((bytes_ += bytes) > max_ledger_bytes)
        throw Incomplete("Checking this launch's atomics and races would need over {} GB. Use a smaller image.",
                         max_ledger_bytes >> 30);
}

}  // namespace passlens
