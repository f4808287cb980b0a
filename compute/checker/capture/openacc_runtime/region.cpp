#include "openacc_runtime/region.hpp"

#include <cstring>

namespace passlens::openacc {
namespace {

constexpr size_t widest_scalar = 8;
constexpr int max_shaping_regions = 4;

const char* verb_of(bool is_write) {
    return is_write ? "writes" : "reads";
}

/// Whether the host has changed its copy of a byte since the device's was written, and so the two differ.
bool is_stale(const Block& block, const Mapping& mapping, size_t offset) {
    const size_t at = offset - mapping.offset;
    if (at >= mapping.host.size()) return false;
    const uint8_t now = mapping.host_data[at];
    return (now != mapping.host_then[at] || (block.states[offset] & Block::overridden) != 0) &&
           now != block.data[offset] && block.data[offset] == block.settled[offset] &&
           (block.states[offset] & (Block::written | Block::written_now)) == Block::written;
}

}  // namespace

Region::Region(const Parts& parts, const Directive& directive, const void* stack_top)
    : parts_(parts), directive_(directive), stack_top_(reinterpret_cast<uintptr_t>(stack_top)) {
    swap_declared();
}

void Region::swap_declared() {
    for (const auto& [end, entry] : parts_.declared.within({0, UINTPTR_MAX})) {
        Mapping& mapping = *entry.value;
        std::swap_ranges(mapping.host_data, mapping.host_data + mapping.host.size(), mapping.block->data);
        std::swap(mapping.host_data, mapping.block->data);
    }
}

void Region::expect(Block& block) {
    if (std::ranges::count(blocks_, &block) == 0) blocks_.push_back(&block);
}

void Region::report(HostRule rule, const Block& block, int64_t offset, Site other, bool is_write) {
    is_faulty_ = true;
    // One directive can make many arrays too short, or forget to copy them, and is still one cause.
    parts_.log.report({rule, block.name, verb_of(is_write), {offset, static_cast<int64_t>(block.size())}}, other.stack,
                      other);
}

void Region::access(Range range, bool is_write) {
    Block* block = nullptr;
    if (parts_.memory.holds(range))
        block = parts_.memory.nearest(range.begin);
    else if (Range{reinterpret_cast<uintptr_t>(__builtin_frame_address(0)), stack_top_}.holds(range))
        return;
    else if (const auto* variable = parts_.declared.within(range).front())
        block = variable->value->block.get();
    if (!block) return stray(range, is_write);
    if (block->is_removed) return report(HostRule::acc_deleted, *block, 0, block->removed, is_write);
    const uintptr_t start = block->addresses.begin;
    if (!block->addresses.holds(range)) {
        const uintptr_t first = range.begin < start ? range.begin : std::max(range.begin, block->addresses.end);
        return report(HostRule::acc_outside_clause, *block, static_cast<int64_t>(first - start), block->made, is_write);
    }

    const Range offsets{range.begin - start, range.end - start};
    if (block->touched.is_empty()) expect(*block);
    block->touched = block->touched.joined_with(offsets);
    block->was_read_last = !is_write;
    if (block->allocation >= 0 && block->regions < max_shaping_regions) {
        block->strides.note(offsets, array_writes_);
        array_writes_ += is_write ? 1 : 0;
    }
    if (!is_write) return read(*block, offsets);
    if (offsets.size() <= widest_scalar) block->alignment = std::max(block->alignment, offsets.size());
    for (size_t at = offsets.begin; at < offsets.end; ++at) block->states[at] |= Block::written_now;
}

void Region::read(Block& block, Range offsets) {
    if (offsets.size() == sizeof(void*)) loads_[load_count_++ % loads_.size()] = {&block, offsets.begin};
    // A struct is copied with its padding, so one written byte excuses the rest.
    bool is_written = false;
    for (size_t at = offsets.begin; at < offsets.end; ++at) {
        uint8_t& state = block.states[at];
        is_written =
            is_written || (state & (Block::written | Block::written_now)) != 0 || block.data[at] != Block::filler;
        if ((state & (Block::read_now | Block::written_now)) != 0) continue;
        state |= Block::read_now;
        if (block.is_spoiled) continue;
        if ((state & Block::outdated) != 0)
            report(HostRule::acc_lost_upload, block, static_cast<int64_t>(at), block.outdated_by);
        for (const Mapping* mapping : block.mappings)
            if (!mapping->is_host_freed && is_stale(block, *mapping, at))
                report(HostRule::acc_stale_copy, block, static_cast<int64_t>(at), block.copied);
    }
    if (!is_written && !block.is_spoiled)
        report(HostRule::acc_unwritten_read, block, static_cast<int64_t>(offsets.begin), block.made);
}

void Region::stray(Range range, bool is_write) {
    if (has_strayed_ || allowed_.within(range).front() || (!is_write && parts_.constants.within(range).front())) return;
    has_strayed_ = is_faulty_ = true;
    // The pointer that was followed is the nearest below the address, among those just loaded from a struct.
    constexpr uintptr_t max_distance = uintptr_t{1} << 28;
    uintptr_t least = max_distance;
    Load nearest;
    for (const Load& load : loads_) {
        if (!load.block) continue;
        const uintptr_t distance = range.begin - pointer_at(load.block->addresses.begin + load.offset);
        if (distance < least) std::tie(least, nearest) = std::pair(distance, load);
    }
    if (nearest.block && nearest.block->size() > sizeof(void*))
        report(HostRule::acc_shallow_copy, *nearest.block, static_cast<int64_t>(nearest.offset), nearest.block->made,
               is_write);
    else
        parts_.log.report({HostRule::acc_host_pointer, "", verb_of(is_write)}, directive_.stack);
}

void Region::find_silent_writes(Block& block) {
    const auto look_at = [&](Range part) {
        if (part.is_empty() || std::memcmp(block.data + part.begin, &block.settled[part.begin], part.size()) == 0)
            return;
        for (size_t at = part.begin; at < part.end; ++at) {
            if ((block.states[at] & Block::written_now) != 0 || block.data[at] == block.settled[at]) continue;
            block.states[at] |= Block::written_now;
            block.touched = block.touched.joined_with({at, at + 1});
            block.was_read_last = false;
            block.alignment = widest_scalar;  // Bytes that kept their values by chance look like padding.
        }
    };
    const Range touched = block.touched;
    for (const Range part : {Range{0, touched.begin}, touched, Range{touched.end, block.size()}}) look_at(part);
}

void Region::settle(Block& block, NativeLaunch& launch) {
    const auto for_runs_of = [&](uint8_t flag, const auto& visit) {
        for_runs(
            block.touched, [&](size_t at) { return (block.states[at] & flag) != 0; }, visit);
    };
    if (directive_.queue != no_queue || !parts_.queues.is_idle())
        for (const Block::State flag : {Block::read_now, Block::written_now})
            for_runs_of(flag, [&](Range run) {
                is_faulty_ |= parts_.queues.use(directive_, Range::of(block.data + run.begin, run.size()),
                                                flag == Block::written_now, block.name);
            });

    std::vector<Range> runs;
    for_runs_of(Block::written_now, [&](Range run) {
        std::copy_n(block.data + run.begin, run.size(), &block.settled[run.begin]);
        parts_.copies.fall_behind(block, run);
        runs.push_back(run);
    });
    if (!block.touched.is_empty()) ++block.regions;
    parts_.shapes.note_use(block, runs);
    block.strides = {};
    if (!runs.empty()) block.changed = {directive_.stack};
    if (!runs.empty())
        parts_.results.note_written(block, parts_.copies.watch(block, {runs.front().begin, runs.back().end}));
    if (block.was_read_last) parts_.results.note_used(block);

    // Rows stay apart, so that what lies between them shows as unwritten. Finer gaps are not worth an entry each.
    constexpr size_t max_runs = 600;
    if (runs.size() > max_runs) runs = {{runs.front().begin, runs.back().end}};
    for (const Range run : runs)
        if (const auto copy = parts_.log.copy_into(block, run)) launch.results.push_back(*copy);

    for (uint8_t& state : std::span(block.states).subspan(block.touched.begin, block.touched.size()))
        if ((state & Block::written_now) != 0)
            state = (state & Block::uploaded) | Block::written | Block::newer;
        else if ((state & Block::read_now) != 0)
            state = (state & ~Block::read_now) | Block::used;
    block.touched = {};
}

void Region::end() {
    swap_declared();
    NativeLaunch launch;
    std::erase_if(blocks_, [](const Block* block) { return block->is_removed; });
    for (Block* block : blocks_) {
        find_silent_writes(*block);
        settle(*block, launch);
    }
    parts_.shapes.end_region(blocks_);
    const Site site = parts_.log.issue(directive_, std::move(launch));
    for (Block* block : blocks_) {
        if (block->changed.stack == site.stack) block->changed = site;
        block->is_spoiled |= is_faulty_;
    }
}

}  // namespace passlens::openacc
