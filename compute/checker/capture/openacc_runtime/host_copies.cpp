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

bool HostCopies::watch(const Block& block, Range offsets) {
    bool is_watched = block.mappings.empty();
    for (const Mapping* mapping : block.mappings) {
        const Range part = offsets.shared_with(mapping->offsets_of(mapping->host));
        if (part.is_empty() || mapping->is_host_freed) continue;
        const uintptr_t first = mapping->host.begin + part.begin - mapping->offset;
        is_watched |= pages_->close({first, first + part.size()});
    }
    return is_watched;
}

void HostCopies::forget(Range range) {
    pages_->open(range);
    behind_.erase(range);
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

std::optional<uintptr_t> HostCopies::View::first_old(Range range) const {
    for (uintptr_t address = range.begin; address < range.end; ++address)
        if (is_old(address)) return address;
    return std::nullopt;
}

void HostCopies::excuse_overwritten(Range range) {
    std::vector<Range> overwritten;
    for (const auto& [end, entry] : behind_.within(range)) {
        const View view = view_of(entry.value);
        if (!view.first_old(range.shared_with(entry.range))) continue;
        const std::vector<Range> parts = pages_->open_parts(entry.range);
        if (std::ranges::any_of(parts, [&](Range part) { return view.is_overwritten(part); }))
            overwritten.insert(overwritten.end(), parts.begin(), parts.end());
    }
    for (const Range part : overwritten) {
        write(part);
        behind_.erase(part);
    }
}

void HostCopies::read(Range range) {
    excuse_overwritten(range);
    std::vector<Range> judged;
    for (const auto& [end, entry] : behind_.within(range)) {
        const View view = view_of(entry.value);
        const std::optional<uintptr_t> old = view.first_old(range.shared_with(entry.range));
        if (!old) continue;
        judged.push_back(entry.range);
        log_->report({view.may_be_scratch(*old) ? HostRule::acc_old_input : HostRule::acc_lost_result,
                      *view.name,
                      "",
                      {static_cast<int64_t>(*old - view.host.begin)}},
                     view.changed.stack, view.changed);
    }
    for (const Range each : judged) forget(each);
}

void HostCopies::read_page(uintptr_t address) {
    const auto* entry = behind_.within({address, address + 1}).front();
    if (!entry) return;
    const View view = view_of(entry->value);
    if ((view.states[address - view.host.begin] & Block::newer) == 0) return;
    // This runs in the handler of a fault, where another would end the program.
    const Range page = ClosedPages::pages_of({address, address + 1});
    for (const auto& [end, each] : behind_.within(page)) pages_->lift(each.range);
    read(page);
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
