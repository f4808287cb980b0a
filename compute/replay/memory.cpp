#include "replay/memory.hpp"

#include <bit>
#include <cstring>

#include <sys/mman.h>

#include "base/errors.hpp"

namespace passlens {
namespace {

constexpr size_t huge_page_bytes = 2 << 20;
constexpr size_t max_shadow_bytes = size_t{6} << 30;

}  // namespace

void Shadow::refine(size_t memory_bytes, size_t alignment) {
    const int shift = std::min(shift_, std::countr_zero(alignment));
    const size_t count = (memory_bytes >> shift) + 1;
    if (count * sizeof(Cell) > max_shadow_bytes)
        throw Incomplete("Checking a buffer of {} MB for races would need over {} GB. Use a smaller image.",
                         memory_bytes >> 20, max_shadow_bytes >> 30);
    // calloc, so that cells that nothing touches take no memory.
    decltype(cells_) finer(static_cast<Cell*>(std::calloc(count, sizeof(Cell))), std::free);
    if (!finer) throw std::bad_alloc();
    // Groups touch a few cells in each of many rows, which with small pages is mostly page faults and TLB misses.
    void* start = finer.get();
    size_t bytes = count * sizeof(Cell);
    if (std::align(huge_page_bytes, huge_page_bytes, start, bytes)) madvise(start, bytes, MADV_HUGEPAGE);
    for (size_t index = 0; cells_ && index < count; ++index) finer[index] = cells_[index >> (shift_ - shift)];
    cells_ = std::move(finer);
    shift_ = shift;
}

void Memory::reset(size_t bytes, uint8_t poison) {
    data.assign(bytes, poison);
    written.assign(bytes, 0);
    unwritten = bytes;
}

void Memory::fill(size_t offset, const uint8_t* from, size_t size) {
    std::memcpy(&data[offset], from, size);
    mark_written(offset, size);
}

void Memory::mark_written(size_t offset, size_t size) {
    if (unwritten == 0) return;
    size_t fresh = 0;
    for (uint8_t *flag = &written[offset], *end = flag + size; flag != end; ++flag)
        fresh += 1 - std::exchange(*flag, 1);
    unwritten -= fresh;
}

}  // namespace passlens
