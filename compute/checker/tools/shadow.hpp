#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>

namespace passlens {

/// What a write had to do with the value before it. A race among equal values is harmless only if nothing else was
/// there to be seen.
enum class Past : uint8_t {
    steady,
    changed_in_launch,  ///< Another value was read or written before its group's last barrier.
    changed_in_phase,   ///< Or since.
    read_first,         ///< Its own work-item had read the old value.
};

/// Who last touched some bytes, by the stamps of ordering/clock.hpp.
struct Cell {
    enum Record { write, read, sibling_read, foreign_read, record_count };
    static constexpr int past_shift = 14;  ///< The write's site holds its Past too.

    uint32_t stamps[record_count];
    uint16_t sites[record_count];

    uint32_t write_site() const { return sites[write] % (1 << past_shift); }
    Past past() const { return static_cast<Past>(sites[write] >> past_shift); }
    void set_write(uint32_t stamp, uint32_t site, Past past) {
        stamps[write] = stamp;
        sites[write] = site | static_cast<uint32_t>(past) << past_shift;
    }
};

/// A cell for each granule of some memory. Granules start wide, and split when an access takes part of one.
class Shadow {
public:
    /// The cells of an access.
    std::pair<Cell*, Cell*> cells(size_t memory_bytes, size_t offset, size_t size) {
        if (memory_bytes > covered_bytes_ || ((offset | size) & (granule() - 1)) != 0)
            refine(memory_bytes, offset | size);
        return {cells_.get() + (offset >> shift_), cells_.get() + ((offset + size) >> shift_)};
    }

    /// Null unless the access is of exactly one cell that is already there.
    Cell* only_cell(size_t offset, size_t size) const {
        return size == granule() && (offset & (size - 1)) == 0 && offset < covered_bytes_ ? &cells_[offset >> shift_]
                                                                                          : nullptr;
    }

    bool is_empty() const { return !cells_; }
    size_t granule() const { return size_t{1} << shift_; }

private:
    void refine(size_t memory_bytes, size_t alignment);

    std::unique_ptr<Cell[], decltype(&std::free)> cells_{nullptr, std::free};
    size_t covered_bytes_ = 0;
    int shift_ = 4;
};

}  // namespace passlens
