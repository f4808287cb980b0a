#include "machine/store.hpp"

namespace passlens {

Store::Store(const Recording& recording) : recording_(&recording) {
    grow();
}

void Store::grow() {
    for (size_t index = allocations_.size(); index < recording_->allocations.size(); ++index)
        if (const auto& part = recording_->allocations[index].part_of) parts_.emplace(part->allocation, index);
    allocations_.resize(recording_->allocations.size());
    is_freed_.resize(allocations_.size());
}

Memory& Store::memory_of(int allocation) {
    const Allocation& declared = recording_->allocations[allocation];
    Memory& memory = allocations_[allocation];
    if (!memory.data.empty()) return memory;
    memory.number = allocation;
    memory.reset(declared.layout.bytes());
    if (!declared.contents.empty()) memory.fill(0, declared.contents.data(), declared.contents.size());
    return memory;
}

Region Store::region_of(int allocation) {
    const Allocation& declared = recording_->allocations[allocation];
    if (is_freed(allocation)) return {.name = declared.name, .is_freed = true};
    const PartOf place = declared.part_of.value_or(PartOf{allocation, 0});
    return {.name = declared.name,
            .bytes = declared.layout.bytes(),
            .allocation = &declared,
            .memory = &memory_of(place.allocation),
            .base = place.offset,
            .skew = abi::skew_of(place.offset)};
}

Memory& Store::variable(int program, uint32_t index, size_t bytes, const uint8_t* initial) {
    const auto [kept, is_new] = others_.try_emplace({program, index});
    Memory& memory = kept->second;
    if (!is_new) return memory;
    memory.number = allocations_.size() + others_.size();
    memory.reset(bytes);
    if (initial) memory.fill(0, initial, bytes);
    return memory;
}

Memory& Store::temporary(uint32_t index, const Bytes& value) {
    Memory& memory = variable(-1, index, 0, nullptr);
    memory.reset(value.size());
    memory.fill(0, value.data(), value.size());
    return memory;
}

void Store::copy(const Copy& copy) {
    const Allocation& source = recording_->allocations[copy.from.allocation];
    const Region to = region_of(copy.to.allocation);
    if (!source.contents.empty() && allocations_[copy.from.allocation].data.empty()) {
        for (size_t row = 0; row < copy.region[1]; ++row)
            to.memory->fill(to.base + copy.to.offset_of(row), &source.contents[copy.from.offset_of(row)],
                            copy.region[0]);
        return;
    }
    const Region from = region_of(copy.from.allocation);
    for (size_t row = 0; row < copy.region[1]; ++row)
        to.memory->copy(to.base + copy.to.offset_of(row), *from.memory, from.base + copy.from.offset_of(row),
                        copy.region[0]);
}

void Store::fill(const Pattern& pattern) {
    const Region to = region_of(pattern.allocation);
    for (size_t done = 0; done < pattern.bytes; done += pattern.value.size())
        to.memory->fill(to.base + pattern.offset + done, pattern.value.data(), pattern.value.size());
}

std::vector<int> Store::free(int allocation) {
    std::vector<int> gone{allocation};
    for (auto [part, end] = parts_.equal_range(allocation); part != end; ++part) gone.push_back(part->second);
    for (const int each : gone) is_freed_[each] = true;
    allocations_[allocation] = {};
    return gone;
}

}  // namespace passlens
