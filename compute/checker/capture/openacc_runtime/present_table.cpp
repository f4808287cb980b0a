#include "openacc_runtime/present_table.hpp"

#include <bit>
#include <cstring>

namespace passlens::openacc {

uintptr_t pointer_at(uintptr_t address) {
    uintptr_t value = 0;
    std::memcpy(&value, std::bit_cast<const void*>(address), sizeof value);
    return value;
}

Mapping* PresentTable::holder_of(Range host) {
    const auto* entry = mappings_.within({host.begin, host.begin + 1}).front();
    return entry && entry->range.holds(host) ? entry->value.get() : nullptr;
}

Mapping* PresentTable::find(Range host) {
    if (host.end < host.begin)
        log_->refuse({HostRule::refused_call, "a data clause", "Its section has a negative length."});
    if (Mapping* mapping = holder_of(host)) return mapping;
    std::vector<Mapping*> implied;
    for (const auto& [end, entry] : mappings_.within(host))
        if (entry.value->is_implied && entry.value->structured == 0) implied.push_back(entry.value.get());
    for (Mapping* pointer : implied) {
        pointer->dynamic = 0;
        remove_if_unused(log_->directive("a data clause"), *pointer, {});
    }
    if (const auto* part = mappings_.within(host).front())
        log_->refuse({HostRule::acc_partly_present,
                      part->value->block->name,
                      "",
                      {static_cast<int64_t>(host.size()), static_cast<int64_t>(host.begin - part->range.begin),
                       static_cast<int64_t>(part->range.size())}},
                     part->value->block->made);
    return nullptr;
}

Mapping& PresentTable::require(Range host) {
    Mapping* mapping = find(host);
    if (!mapping)
        log_->refuse({HostRule::acc_not_present, "", "", {std::max<int64_t>(1, static_cast<int64_t>(host.size()))}});
    return *mapping;
}

uintptr_t PresentTable::device_address(uintptr_t host) {
    const Mapping* mapping = holder_of({host, host});
    return mapping ? mapping->device_address(host) : host;
}

Mapping& PresentTable::add(const Directive& directive, Range host, bool is_scalar) {
    return add(host, transfers_->allocate_or_refuse(directive, host.size(), is_scalar), 0);
}

Mapping& PresentTable::add(Range host, const std::shared_ptr<Block>& block, size_t offset) {
    const auto mapping = std::make_shared<Mapping>(Mapping{.host = host,
                                                           .host_data = std::bit_cast<uint8_t*>(host.begin),
                                                           .block = block,
                                                           .offset = offset,
                                                           .host_then = Bytes(host.size())});
    block->mappings.push_back(mapping.get());
    mappings_.assign(host, mapping);
    return *mapping;
}

void PresentTable::remove_if_unused(const Directive& directive, Mapping& mapping, Range copied_out) {
    if (mapping.structured > 0 || mapping.dynamic > 0 || mapping.is_permanent) return;
    if (!copied_out.is_empty()) {
        while (!mapping.attached.empty()) detach(mapping.attached.begin()->first, true);
        transfers_->download(directive, mapping, copied_out);
    }
    const std::shared_ptr<Block> block = mapping.block;
    remove(mapping);
    if (block->mappings.empty()) transfers_->release(directive, *block);
}

void PresentTable::remove(Mapping& mapping) {
    copies_->keep(mapping);
    std::erase(mapping.block->mappings, &mapping);
    mappings_.erase(mapping.host);
}

Mapping& PresentTable::enter(const Directive& directive, Range host, bool copies) {
    Mapping* mapping = find(host);
    if (!mapping) {
        mapping = &add(directive, host);
        if (copies) transfers_->upload(directive, *mapping, host);
    }
    ++mapping->dynamic;
    return *mapping;
}

void PresentTable::exit(const Directive& directive, Range host, bool copies, bool finalizes) {
    Mapping* mapping = find(host);
    if (!mapping) return;
    mapping->dynamic = finalizes ? 0 : std::max(0, mapping->dynamic - 1);
    remove_if_unused(directive, *mapping, copies ? host : Range());
}

void PresentTable::attach(uintptr_t pointer, size_t bias) {
    Mapping* holder = holder_of({pointer, pointer + sizeof pointer});
    if (!holder) return;
    const uintptr_t target = pointer_at(pointer) + bias;
    if (!holder_of({target, target})) return;
    ++holder->attached[pointer];
    Transfers::set_pointer(*holder, pointer, device_address(target) - bias);
}

void PresentTable::detach(uintptr_t pointer, bool finalizes) {
    Mapping* holder = holder_of({pointer, pointer + sizeof pointer});
    if (!holder || !holder->attached.contains(pointer) || (--holder->attached[pointer] > 0 && !finalizes)) return;
    holder->attached.erase(pointer);
    if (!holder->is_host_freed) Transfers::set_pointer(*holder, pointer, pointer_at(pointer));
}

void PresentTable::note_freed(Range host) {
    copies_->forget(host);
    for (const auto& [end, entry] : mappings_.within(host)) entry.value->is_host_freed = true;
}

}  // namespace passlens::openacc
