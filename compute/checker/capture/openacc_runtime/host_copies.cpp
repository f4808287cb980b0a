#include "openacc_runtime/host_copies.hpp"

#include <bit>

namespace passlens::openacc {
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

HostCopies::View HostCopies::view_of(const Source& source) const {
    if (const Mapping* mapping = source.mapping) {
        const Block& block = *mapping->block;
        return {mapping->host,
                mapping->host_then.data(),
                &block.settled[mapping->offset],
                &mapping->block->states[mapping->offset],
                &block.name,
                block.changed,
                block.is_spoiled};
    }
    Remains& remains = *source.remains;
    return {remains.host,  remains.host_then.data(), remains.values.data(), remains.states.data(),
            &remains.name, remains.changed,          remains.is_spoiled,    has_results_};
}

bool HostCopies::View::is_old(uintptr_t address) const {
    const size_t at = address - host.begin;
    return !is_spoiled && (states[at] & Block::newer) != 0 && *std::bit_cast<const uint8_t*>(address) != values[at];
}

bool HostCopies::View::is_overwritten(Range range) const {
    for (uintptr_t address = range.begin; address < range.end; ++address)
        if (is_old(address) && *std::bit_cast<const uint8_t*>(address) != host_then[address - host.begin]) return true;
    return false;
}

bool HostCopies::View::may_be_scratch(uintptr_t address) const {
    constexpr uint8_t reused_input = Block::uploaded | Block::used;
    return has_served && (states[address - host.begin] & reused_input) == reused_input;
}

void HostCopies::read(Range range) {
    std::vector<Range> judged;
    for (const auto& [end, entry] : behind_.within(range)) {
        const View view = view_of(entry.value);
        const Range part = range.shared_with(entry.range);
        uintptr_t address = part.begin;
        while (address < part.end && !view.is_old(address)) ++address;
        if (address == part.end) continue;
        judged.push_back(entry.range);
        if (view.is_overwritten(entry.range))
            write(entry.range);
        else
            log_->report({view.may_be_scratch(address) ? HostRule::acc_old_input : HostRule::acc_lost_result,
                          *view.name,
                          "",
                          {static_cast<int64_t>(address - view.host.begin)}},
                         view.changed.stack, view.changed);
    }
    for (const Range each : judged) forget(each);
}

std::optional<Site> HostCopies::mark_outdated(Range range, Bytes& states) {
    std::optional<Site> writer;
    for (const auto& [end, entry] : behind_.within(range)) {
        const View view = view_of(entry.value);
        const Range part = range.shared_with(entry.range);
        // To update what is present is to mean to replace it.
        if (entry.value.mapping || view.is_overwritten(part)) continue;
        for (uintptr_t address = part.begin; address < part.end; ++address) {
            if (!view.is_old(address) || view.may_be_scratch(address)) continue;
            states[address - range.begin] |= Block::outdated;
            writer = view.changed;
        }
    }
    return writer;
}

void HostCopies::write(Range range) {
    for (const auto& [end, entry] : behind_.within(range)) {
        const View view = view_of(entry.value);
        const Range part = range.shared_with(entry.range);
        for (uint8_t& state : std::span(view.states + (part.begin - view.host.begin), part.size()))
            if ((state & Block::newer) != 0) state = (state & ~Block::newer) | Block::overridden;
    }
}

}  // namespace passlens::openacc
