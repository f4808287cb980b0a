#include "cuda_runtime/host_memory.hpp"

#include <bit>
#include <cstring>

#include "recording/host_rules.hpp"

namespace passlens::cuda {
namespace {

constexpr size_t word_bytes = sizeof(uint64_t);
/// A shorter block or copy may be a struct, whose padding nothing writes.
constexpr size_t largest_struct = 256;

void change_words(std::span<uint8_t> bytes, size_t offset, const auto& change) {
    for (size_t at = -offset % word_bytes; at + word_bytes <= bytes.size(); at += word_bytes) {
        uint64_t word = 0;
        std::memcpy(&word, &bytes[at], word_bytes);
        word = change(word);
        std::memcpy(&bytes[at], &word, word_bytes);
    }
}

}  // namespace

std::optional<size_t> Use::first_in(size_t from, size_t to) const {
    size_t at = std::max(from, first);
    if (const size_t column = rows > 1 ? (at - first) % pitch : 0; column >= width) at += pitch - column;
    return at < std::min(to, end()) ? std::optional(at) : std::nullopt;
}

void Block::allow(size_t first, size_t end, PageAccess access) const {
    if (!has_own_pages()) {
        constexpr size_t page_bytes = WatchedPages::page_bytes;
        const auto address = std::bit_cast<uintptr_t>(start);
        first = std::max(first, -address % page_bytes);
        end = std::min(end, bytes - std::min(bytes, (address + bytes) % page_bytes));
    }
    if (first < end) allow_pages(start + first, end - first, access);
}

Block& HostMemory::add(const Block& block) {
    Block& added = blocks_[block.start] = block;
    added.is_watched = gpu_->journal().is_recording();
    added.written = {{block.start, block.bytes}, !added.is_watched || !block.has_own_pages()};
    if (added.is_watched) watched_pages.count({block.start, block.bytes}, 1);
    return added;
}

void HostMemory::remove(Block& block) {
    remark_on_gaps(block);
    if (block.is_watched) watched_pages.count({block.start, block.bytes}, -1);
    if (block.twin < 0) {
        streams_->await_all();
    } else {
        streams_->await_all(Free{block.twin});
        gpu_->release(block.twin);
    }
    if (block.has_own_pages()) unmap_pages(block.start, block.bytes);
    by_twin_.erase(block.twin);
    busy_.erase(&block);
    blocks_.erase(blocks_.find(block.start));
}

Block* HostMemory::block_at(const void* pointer) {
    const auto* byte = static_cast<const uint8_t*>(pointer);
    const auto next = blocks_.upper_bound(byte);
    if (next == blocks_.begin()) return nullptr;
    Block& block = std::prev(next)->second;
    return byte < block.start + block.bytes ? &block : nullptr;
}

int HostMemory::twin_of(Block& block) {
    if (block.twin >= 0) return block.twin;
    block.twin = gpu_->allocate(block.name, block.bytes, Buffer::shared);
    block.written.begin_sharing();
    by_twin_[block.twin] = &block;
    return block.twin;
}

std::vector<int> HostMemory::twins() const {
    std::vector<int> numbers;
    for (const auto& [twin, block] : by_twin_) numbers.push_back(twin);
    return numbers;
}

std::optional<Spot> HostMemory::spot_of(uint64_t address) {
    const auto* byte = std::bit_cast<const uint8_t*>(address);
    Block* block = block_at(byte);
    if (!block && byte) block = block_at(byte - 1);  // The end of a range.
    return block ? Spot{twin_of(*block), byte - block->start} : gpu_->spot_of(address);
}

void HostMemory::point_to_twins(std::span<uint8_t> bytes, size_t offset) {
    if (blocks_.empty()) return;
    const Block& last = blocks_.rbegin()->second;
    const auto lowest = std::bit_cast<uint64_t>(blocks_.begin()->first);
    const auto highest = std::bit_cast<uint64_t>(last.start + last.bytes);
    change_words(bytes, offset, [&](uint64_t word) {
        const std::optional<Spot> spot = word >= lowest && word <= highest ? spot_of(word) : std::nullopt;
        return spot ? spot->address() : word;
    });
}

void HostMemory::point_to_blocks(std::span<uint8_t> bytes, size_t offset) const {
    if (by_twin_.empty()) return;
    change_words(bytes, offset, [&](uint64_t word) {
        const std::optional<Spot> spot = gpu_->spot_of(word);
        const auto block = spot ? by_twin_.find(spot->allocation) : by_twin_.end();
        if (block == by_twin_.end() || static_cast<size_t>(spot->offset) > block->second->bytes) return word;
        return std::bit_cast<uint64_t>(block->second->start + spot->offset);
    });
}

void HostMemory::push(Block& block) {
    for (const auto& [first, end] : block.written.take_changes()) {
        live::Write write{
            {block.twin, {first, 0}, end - first}, {end - first, 1}, Bytes(block.start + first, block.start + end)};
        point_to_twins(write.rows, first);
        gpu_->issue({.action = gpu_->upload_of(write)});
        gpu_->ask(write);
    }
}

void HostMemory::push() {
    // Twins that are made on the way have higher numbers, and so get their turn.
    for (const auto& [twin, block] : by_twin_) push(*block);
}

void HostMemory::report(const Block& block, const Use& pending, size_t byte, std::string_view who, bool is_write) {
    gpu_->report(
        {HostRule::shared_memory_not_awaited,
         block.name,
         fmt::format("While command {} in stream {} {} it, {} {} it.", pending.by.command + 1, pending.by.stream,
                     pending.is_write ? "writes" : "reads", who, is_write ? "writes" : "reads"),
         {static_cast<int64_t>(byte)},
         pending.by.command});
}

void HostMemory::note(Block& block, const Use& use) {
    for (const Use& other : block.pending) {
        if ((!use.is_write && !other.is_write) || (use.is_on_device && other.is_on_device) ||
            streams_->precedes(other.by, use.by.stream))
            continue;
        std::optional<size_t> byte;
        for (size_t row = 0; row < use.rows && !byte; ++row)
            byte = other.first_in(use.first + row * use.pitch, use.first + row * use.pitch + use.width);
        if (byte) report(block, other, *byte, fmt::format("one in stream {}", use.by.stream), use.is_write);
    }
    std::erase_if(block.pending, [&](const Use& other) {
        return std::tie(other.first, other.width, other.pitch, other.rows, other.is_write) ==
                   std::tie(use.first, use.width, use.pitch, use.rows, use.is_write) &&
               streams_->precedes(other.by, use.by.stream);
    });
    block.pending.push_back(use);
    busy_.insert(&block);
    if (!use.is_write) return;
    block.is_output = true;
    if (!use.is_on_device) {
        for (size_t row = 0; row < use.rows; ++row)
            block.written.mark(use.first + row * use.pitch, use.first + row * use.pitch + use.width);
        return;
    }
    const size_t first = use.first - use.first % word_bytes;
    const size_t bytes = std::min(block.bytes, use.end() + -use.end() % word_bytes) - first;
    live::Reply fresh = gpu_->ask(live::Fetch{block.twin, first, bytes});
    point_to_blocks(fresh.rows, first);
    block.written.receive(first, fresh.rows, fresh.written);
}

void HostMemory::note(const live::Touch& touch, Issued launch) {
    note(*by_twin_.at(touch.allocation), {.first = touch.first,
                                          .width = touch.end - touch.first,
                                          .is_write = touch.is_write,
                                          .is_on_device = true,
                                          .by = launch});
}

void HostMemory::note(const HostAccess& access) {
    Block* block = block_at(access.start);
    if (!block) return;
    const size_t first = static_cast<const uint8_t*>(access.start) - block->start;
    const size_t bytes = std::min(access.bytes, block->bytes - first);
    const bool is_early = report_early_touch(*block, first, first + bytes, access.is_write);
    if (access.is_by_system && !block->pending.empty()) block->allow(first, first + bytes, PageAccess::all);
    if (access.is_write && access.is_certain) block->written.mark(first, first + bytes);
    if (access.is_write || is_early || !block->is_output) return;
    if (block->written.count_unwritten(first, first + bytes) <
        (access.is_by_system || bytes > largest_struct ? 1 : bytes))
        return;
    block->is_output = false;
    const auto first_gap = static_cast<int64_t>(block->written.first_unwritten(first));
    gpu_->report({HostRule::unwritten_read_back,
                  block->name,
                  "",
                  {static_cast<int64_t>(block->written.count_unwritten(0, block->bytes)),
                   static_cast<int64_t>(block->bytes), first_gap}});
}

void HostMemory::remark_on_gaps(Block& block) {
    if (block.is_output && block.bytes > largest_struct && block.written.count_unwritten(0, block.bytes) > 0)
        gpu_->journal().remark(fmt::format(
            "Nothing wrote part of \"{}\". If a library that is already built reads that part, it is not seen.",
            block.name));
}

void HostMemory::remark_on_gaps() {
    for (auto& [start, block] : blocks_) remark_on_gaps(block);
}

void HostMemory::open_pages() {
    for (const Block* block : busy_) block->allow(0, block->bytes, PageAccess::all);
}

void HostMemory::close_pages() {
    for (Block* block : busy_) {
        std::erase_if(block->pending, [&](const Use& use) { return streams_->is_awaited(use.by); });
        for (const bool is_write : {false, true})
            for (const Use& use : block->pending)
                if (block->is_watched && use.is_write == is_write)
                    block->allow(use.first, use.end(), is_write ? PageAccess::none : PageAccess::read);
    }
    std::erase_if(busy_, [](const Block* block) { return block->pending.empty(); });
}

bool HostMemory::report_early_touch(Block& block, size_t first, size_t end, bool is_write) {
    const auto clash = std::ranges::find_if(
        block.pending, [&](const Use& use) { return (use.is_write || is_write) && use.first_in(first, end); });
    if (clash == block.pending.end()) return false;
    block.allow(0, block.bytes, PageAccess::all);
    report(block, *clash, clash->first_in(first, end).value_or(first), "the host", is_write);
    block.pending.clear();
    return true;
}

bool HostMemory::mend(const MemoryFault& fault, bool is_hosts) {
    Block* block = block_at(fault.address);
    if (!block) return false;
    const size_t byte = fault.address - block->start;
    if (!is_hosts || !report_early_touch(*block, byte, byte + 1, fault.is_write))
        allow_pages(fault.address, 1, PageAccess::all);
    return true;
}

}  // namespace passlens::cuda
