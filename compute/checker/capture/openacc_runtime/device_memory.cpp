#include "openacc_runtime/device_memory.hpp"

#include "system/own_memory.hpp"

namespace passlens::openacc {

DeviceMemory::DeviceMemory()
    : start_(reserve_addresses(slot_bytes * slot_count)),
      all_(Range::of(start_, start_ ? slot_bytes * slot_count : 0)),
      slots_(all_.size() / slot_bytes) {}

std::shared_ptr<Block> DeviceMemory::allocate(size_t bytes) {
    if (bytes > free_bytes()) return nullptr;
    // Small blocks are many, and a scalar is seldom indexed.
    constexpr size_t small_bytes = 64;
    const size_t margin = bytes <= small_bytes ? slot_bytes / 4 : (bytes / slot_bytes + 2) * slot_bytes;
    const size_t wanted = (2 * margin + bytes + slot_bytes - 1) / slot_bytes;
    // Going round keeps a removed block known for as long as can be.
    size_t found = 0;
    for (size_t tried = 0; found < wanted; ++tried, ++next_slot_) {
        if (tried >= 2 * slots_.size()) return nullptr;
        if (next_slot_ == slots_.size()) next_slot_ = found = 0;
        found = !slots_[next_slot_] || slots_[next_slot_]->is_removed ? found + 1 : 0;
    }
    auto block = std::make_shared<Block>();
    std::ranges::fill(std::span(slots_).subspan(next_slot_ - wanted, wanted), block);
    block->data = start_ + (next_slot_ - wanted) * slot_bytes + margin;
    block->addresses = Range::of(block->data, bytes);
    block->states.resize(bytes);
    block->settled.assign(bytes, Block::filler);
    std::ranges::copy(block->settled, block->data);
    used_bytes_ += bytes;
    return block;
}

void DeviceMemory::release(Block& block) {
    forget_pages({block.data, block.size()});
    used_bytes_ -= block.size();
    block.is_removed = true;
    block.states = Bytes();
    block.settled = Bytes();
}

}  // namespace passlens::openacc
