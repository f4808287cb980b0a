#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

namespace passlens::cuda {

struct HostAccess {
    const void* start = nullptr;
    size_t bytes = 0;
    bool is_write = false;
    bool is_by_system = false;  ///< A system call, which fails at a closed page.
    bool is_certain = true;     ///< A call to read may write less than it has room for.
};

/// Says with no lock whether an address may lie in a block. Pages that are far apart share a count.
class WatchedPages {
public:
    bool may_hold(const void* address) {
        return count_of(reinterpret_cast<uintptr_t>(address) / page_bytes).load(std::memory_order_relaxed) != 0;
    }

    void count(std::span<const uint8_t> bytes, int change) {
        const auto start = reinterpret_cast<uintptr_t>(bytes.data());
        for (uintptr_t page = start / page_bytes; page * page_bytes < start + bytes.size(); ++page)
            count_of(page) += static_cast<uint16_t>(change);
    }

    static constexpr size_t page_bytes = 4096;

private:
    static constexpr size_t slots = size_t{1} << 22;

    std::atomic_ref<uint16_t> count_of(uintptr_t page) { return std::atomic_ref(counts_[page % slots]); }

    std::array<uint16_t, slots> counts_{};
};

inline constinit WatchedPages watched_pages;
/// What the runtime itself touches is not the host's doing.
inline thread_local bool is_in_runtime = false;

/// Of an access that may be to a block.
void hear_of(const HostAccess& access);

}  // namespace passlens::cuda
