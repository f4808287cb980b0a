#include "openacc_runtime/transfers.hpp"

#include <cstring>

namespace passlens::openacc {

std::shared_ptr<Block> Transfers::allocate(const Directive& directive, size_t bytes, bool is_scalar) {
    std::shared_ptr<Block> block = memory_->allocate(bytes);
    if (!block) return nullptr;
    block->made = block->copied = {directive.stack};
    if (is_scalar)
        block->name = "a variable";
    else
        log_->add(*block);
    return block;
}

std::shared_ptr<Block> Transfers::allocate_or_refuse(const Directive& directive, size_t bytes, bool is_scalar) {
    std::shared_ptr<Block> block = allocate(directive, bytes, is_scalar);
    if (block) return block;
    if (bytes > memory_->free_bytes())
        log_->refuse({HostRule::refused_call, std::string(directive.name),
                      fmt::format("The device has no room for {} bytes.", bytes)});
    log_->journal().unseen("There are no addresses left for the OpenACC device's memory. Is `ulimit -v` set?");
    Log::stop_program();
}

void Transfers::release(const Directive& directive, Block& block) {
    block.removed = block.allocation < 0 ? Site{directive.stack} : log_->issue(directive, Free{block.allocation});
    memory_->release(block);
}

void Transfers::upload(const Directive& directive, const uint8_t* from, Block& block, Range offsets) {
    const Range host = Range::of(from, offsets.size());
    // A scalar goes with its region's launch, so the host may change it at once.
    const bool is_scalar = block.allocation < 0;
    queues_->use(is_scalar ? Directive{directive.name, no_queue} : directive, host, false, block.name);
    if (!is_scalar) queues_->use(directive, Range::of(block.data + offsets.begin, offsets.size()), true, block.name);

    // The states of this very block may be what says that the host's bytes are old.
    Bytes states(offsets.size(), Block::written | Block::uploaded);
    if (const auto writer = copies_->mark_outdated(host, states)) block.outdated_by = *writer;
    std::ranges::copy(states, &block.states[offsets.begin]);
    std::copy_n(from, offsets.size(), block.data + offsets.begin);
    std::copy_n(from, offsets.size(), &block.settled[offsets.begin]);
    const std::optional<Copy> copy = log_->copy_into(block, offsets);
    block.copied = copy ? log_->issue(directive, *copy) : Site{directive.stack};
}

bool Transfers::check_written(Block& block, Range offsets) {
    int64_t count = 0;
    int64_t first = 0;
    bool is_whole = true;
    for_runs(
        offsets, [&](size_t at) { return (block.states[at] & Block::written) == 0; },
        [&](Range gap) {
            is_whole = false;
            if (gap.size() < block.alignment) return;
            if (count == 0) first = static_cast<int64_t>(gap.begin);
            count += static_cast<int64_t>(gap.size());
        });
    if (count > 0 && !block.is_spoiled)
        log_->report(
            {HostRule::acc_unwritten_output, block.name, "", {count, static_cast<int64_t>(offsets.size()), first}},
            block.made.stack, block.made);
    return is_whole;
}

void Transfers::download(const Directive& directive, Block& block, Range offsets, uint8_t* to) {
    const uint8_t* from = block.data + offsets.begin;
    block.is_spoiled |= queues_->use(directive, Range::of(from, offsets.size()), false, block.name);
    const bool is_whole = check_written(block, offsets);
    results_->note_copied_back(block);
    if (block.allocation >= 0 && log_->has_all_bytes())
        log_->issue(directive, ReadBack{.from = {block.allocation, {offsets.begin, 0}, offsets.size()},
                                        .region = {offsets.size(), 1},
                                        .is_probe = !is_whole});

    // Compilers copy constants back too, so only what changes is written, or can race.
    Range changed{0, offsets.size()};
    while (!changed.is_empty() && from[changed.begin] == to[changed.begin]) ++changed.begin;
    while (!changed.is_empty() && from[changed.end - 1] == to[changed.end - 1]) --changed.end;
    copies_->write(Range::of(to, offsets.size()));
    if (changed.is_empty()) return;
    copies_->note_result_came_back();
    queues_->use(directive, Range::of(to + changed.begin, changed.size()), true, block.name);
    std::copy_n(from + changed.begin, changed.size(), to + changed.begin);
    results_->note_returned();
}

void Transfers::upload(const Directive& directive, Mapping& mapping, Range host) {
    const size_t first = host.begin - mapping.host.begin;
    upload(directive, mapping.host_data + first, *mapping.block, mapping.offsets_of(host));
    std::copy_n(mapping.host_data + first, host.size(), &mapping.host_then[first]);
}

void Transfers::download(const Directive& directive, Mapping& mapping, Range host) {
    const size_t first = host.begin - mapping.host.begin;
    const Range offsets = mapping.offsets_of(host);
    download(directive, *mapping.block, offsets, mapping.host_data + first);
    std::copy_n(mapping.host_data + first, host.size(), &mapping.host_then[first]);
    for (uint8_t& state : std::span(mapping.block->states).subspan(offsets.begin, offsets.size()))
        state &= ~(Block::newer | Block::overridden);
    copies_->forget(host);
}

void Transfers::set_pointer(Mapping& mapping, uintptr_t host_address, uintptr_t value) {
    Block& block = *mapping.block;
    const size_t first = host_address - mapping.host.begin;
    std::memcpy(block.data + mapping.offset + first, &value, sizeof value);
    std::memcpy(&block.settled[mapping.offset + first], &value, sizeof value);
    std::memset(&block.states[mapping.offset + first], Block::written, sizeof value);
    std::memcpy(&mapping.host_then[first], mapping.host_data + first, sizeof value);
}

}  // namespace passlens::openacc
