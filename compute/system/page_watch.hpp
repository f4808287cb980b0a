#pragma once

#include <cstdint>
#include <span>

namespace passlens {

/// Whether all of these bytes lie in this process's address space.
bool is_in_address_space(std::span<const uint8_t> bytes);

/// Tells whether anything, system calls included, has touched memory whose contents are no longer needed. Its whole
/// pages are handed back to the system, which makes them anew at the first touch. No signal is involved.
class PageWatch {
public:
    PageWatch() = default;
    explicit PageWatch(std::span<uint8_t> bytes);

    /// False for memory that holds no whole page, or that is locked or a file's.
    bool is_watching() const { return !pages_.empty(); }
    bool was_touched() const;

private:
    std::span<uint8_t> pages_;
};

}  // namespace passlens
