#include "cuda_runtime/host_memory.hpp"

#include <bit>
#include <cstring>

#include "recording/host_rules.hpp"

namespace passlens::cuda {
namespace {

constexpr size_t word_bytes = sizeof(uint64_t);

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
        constexpr size_t page_bytes = 4096;
        const auto address = std::bit_cast<uintptr_t>(start);
        first = std::max(first, -address % page_bytes);
        end = std::min(end, bytes - std::min(bytes, (address + bytes) % page_bytes));
    }
    if (first < end) allow_pages(start + first, end - first, access);
}

void HostMemory::remove(Block& block) {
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
    gpu_->journal().remark(
        "Managed and mapped memory counts as written from the start, so unwritten pixels in it are not found.");
    block.twin = gpu_->allocate(block.name, block.bytes, Buffer::shared);
    block.agreed.resize(block.bytes);
    by_twin_[block.twin] = &block;
    const Pattern zeros{block.twin, 0, block.bytes, {0}};
    gpu_->issue({.action = zeros});
    gpu_->ask(zeros);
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
    // Shorter gaps between changes go along, or equal bytes would cut a picture into thousands of copies.
    constexpr size_t longest_gap = 256;
    if (std::memcmp(block.start, block.agreed.data(), block.bytes) == 0) return;
    for (size_t first = 0; first < block.bytes; ++first) {
        if (block.start[first] == block.agreed[first]) continue;
        size_t end = first + 1;
        for (size_t at = end; at < std::min(block.bytes, end + longest_gap); ++at)
            if (block.start[at] != block.agreed[at]) end = at + 1;
        first -= first % word_bytes;
        end = std::min(block.bytes, end + -end % word_bytes);
        live::Write write{
            {block.twin, {first, 0}, end - first}, {end - first, 1}, Bytes(block.start + first, block.start + end)};
        std::ranges::copy(write.rows, &block.agreed[first]);
        point_to_twins(write.rows, first);
        gpu_->issue({.action = gpu_->upload_of(write)});
        gpu_->ask(write);
        first = end - 1;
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
    if (!use.is_write || !use.is_on_device) return;
    const size_t first = use.first - use.first % word_bytes;
    const size_t bytes = std::min(block.bytes, use.end() + -use.end() % word_bytes) - first;
    Bytes fresh = gpu_->ask(ReadBack{{block.twin, {first, 0}, bytes}, {bytes, 1}}).rows;
    point_to_blocks(fresh, first);
    // Only what the device changed, since another of the host's threads may be writing between.
    for (size_t at = first; const uint8_t byte : fresh) {
        if (byte != block.agreed[at]) block.start[at] = block.agreed[at] = byte;
        ++at;
    }
}

void HostMemory::note(const live::Touch& touch, Issued launch) {
    note(*by_twin_.at(touch.allocation), {.first = touch.first,
                                          .width = touch.end - touch.first,
                                          .is_write = touch.is_write,
                                          .is_on_device = true,
                                          .by = launch});
}

void HostMemory::open_pages() {
    for (const Block* block : busy_) block->allow(0, block->bytes, PageAccess::all);
}

void HostMemory::close_pages() {
    for (Block* block : busy_) {
        std::erase_if(block->pending, [&](const Use& use) { return streams_->is_awaited(use.by); });
        for (const bool is_write : {false, true})
            for (const Use& use : block->pending)
                if (use.is_write == is_write)
                    block->allow(use.first, use.end(), is_write ? PageAccess::none : PageAccess::read);
    }
    std::erase_if(busy_, [](const Block* block) { return block->pending.empty(); });
}

bool HostMemory::mend(const MemoryFault& fault) {
    Block* block = block_at(fault.address);
    if (!block) return false;
    const size_t byte = fault.address - block->start;
    const auto clash = std::ranges::find_if(block->pending, [&](const Use& use) {
        return (use.is_write || fault.is_write) && use.first_in(byte, byte + 1);
    });
    if (clash == block->pending.end()) {
        allow_pages(fault.address, 1, PageAccess::all);
        return true;
    }
    report(*block, *clash, byte, "the host", fault.is_write);
    block->pending.clear();
    block->allow(0, block->bytes, PageAccess::all);
    return true;
}

}  // namespace passlens::cuda
