#include "openacc_runtime/host_copies.hpp"

#include <bit>

namespace passlens::openacc {
namespace {

struct OldByte {
    uintptr_t address = 0;
    int64_t offset = 0;
    const std::string* name = nullptr;
    Site changed;
    bool may_be_scratch = false;
};

}  // namespace

void HostCopies::fall_behind(const Block& block, Range offsets) {
    for (Mapping* mapping : block.mappings) {
        const Range part = offsets.shared_with(mapping->offsets_of(mapping->host));
        if (part.is_empty() || mapping->is_host_freed) continue;
        const size_t first = part.begin - mapping->offset;
        std::copy_n(mapping->host_data + first, part.size(), &mapping->host_then[first]);
        // The states say which of its bytes, so one entry serves for all.
        behind_.assign(mapping->host, {mapping});
    }
}

void HostCopies::keep(const Mapping& mapping) {
    const Block& block = *mapping.block;
    const auto part = [&](const Bytes& all) {
        const std::span bytes = std::span(all).subspan(mapping.offset, mapping.host.size());
        return Bytes(bytes.begin(), bytes.end());
    };
    std::shared_ptr<Remains> remains;
    for (auto& [end, entry] : behind_.within(mapping.host)) {
        if (entry.value.mapping != &mapping) continue;
        if (!remains)
            remains =
                std::make_shared<Remains>(Remains{mapping.host, mapping.host_then, part(block.settled),
                                                  part(block.states), block.name, block.changed, block.is_spoiled});
        entry.value = {nullptr, remains};
    }
}

void HostCopies::for_old_bytes(Range range, const auto& visit) {
    for (const auto& [end, entry] : behind_.within(range)) {
        const auto& [mapping, remains] = entry.value;
        if (mapping ? mapping->block->is_spoiled : remains->is_spoiled) continue;
        const uint8_t* states = mapping ? &mapping->block->states[mapping->offset] : remains->states.data();
        const uint8_t* values = mapping ? &mapping->block->settled[mapping->offset] : remains->values.data();
        const Bytes& then = mapping ? mapping->host_then : remains->host_then;
        const Range part = range.shared_with(entry.range);
        for (uintptr_t address = part.begin; address < part.end; ++address) {
            const size_t at = address - (mapping ? mapping->host : remains->host).begin;
            const uint8_t now = *std::bit_cast<const uint8_t*>(address);
            if ((states[at] & Block::newer) == 0 || now != then[at] || now == values[at]) continue;
            constexpr uint8_t reused_input = Block::uploaded | Block::used;
            if (!visit(OldByte{address, static_cast<int64_t>(at), mapping ? &mapping->block->name : &remains->name,
                               mapping ? mapping->block->changed : remains->changed,
                               !mapping && has_results_ && (states[at] & reused_input) == reused_input}))
                break;
        }
    }
}

void HostCopies::read(Range range) {
    for_old_bytes(range, [&](const OldByte& old) {
        log_->report(
            {old.may_be_scratch ? HostRule::acc_old_input : HostRule::acc_lost_result, *old.name, "", {old.offset}},
            old.changed.stack, old.changed);
        return false;
    });
}

std::optional<Site> HostCopies::mark_outdated(Range range, Bytes& states) {
    std::optional<Site> writer;
    for_old_bytes(range, [&](const OldByte& old) {
        if (old.may_be_scratch) return true;
        states[old.address - range.begin] |= Block::outdated;
        writer = old.changed;
        return true;
    });
    return writer;
}

void HostCopies::write(Range range) {
    for (const auto& [end, entry] : behind_.within(range)) {
        const auto& [mapping, remains] = entry.value;
        const Range part = range.shared_with(entry.range);
        uint8_t* first = mapping ? &mapping->block->states[mapping->offsets_of(part).begin]
                                 : &remains->states[part.begin - remains->host.begin];
        for (uint8_t& state : std::span(first, part.size()))
            if ((state & Block::newer) != 0) state = (state & ~Block::newer) | Block::overridden;
    }
}

}  // namespace passlens::openacc
