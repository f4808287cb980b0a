#include "tools/shadow.hpp"

#include <bit>

#include "base/errors.hpp"
#include "system/huge_pages.hpp"

namespace passlens {
namespace {

constexpr size_t max_shadow_bytes = size_t{6} << 30;

}  // namespace

void Shadow::refine(size_t memory_bytes, size_t alignment) {
    const int shift = std::min(shift_, std::countr_zero(alignment));
    const size_t count = (std::max(memory_bytes, covered_bytes_) >> shift) + 1;
    if (count * sizeof(Cell) > max_shadow_bytes)
        throw Incomplete("Checking a buffer of {} MB for races would need over {} GB. Use a smaller image.",
                         memory_bytes >> 20, max_shadow_bytes >> 30);
    // calloc, so that cells that nothing touches take no memory.
    decltype(cells_) finer(static_cast<Cell*>(std::calloc(count, sizeof(Cell))), std::free);
    if (!finer) throw std::bad_alloc();
    // Groups touch a few cells in each of many rows, which with small pages is mostly page faults and TLB misses.
    advise_huge_pages(finer.get(), count * sizeof(Cell));
    for (size_t index = 0; cells_ && index <= covered_bytes_ >> shift; ++index)
        finer[index] = cells_[index >> (shift_ - shift)];
    cells_ = std::move(finer);
    covered_bytes_ = std::max(memory_bytes, covered_bytes_);
    shift_ = shift;
}

}  // namespace passlens
