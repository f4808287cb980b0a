#include "system/page_watch.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include <sys/mman.h>
#include <unistd.h>

namespace passlens {
namespace {

size_t bytes_into_page(const uint8_t* address) {
    return reinterpret_cast<uintptr_t>(address) % getpagesize();
}

/// Empty if some are outside the address space.
std::optional<bool> has_resident_page(std::span<const uint8_t> bytes) {
    const size_t before = bytes_into_page(bytes.data());
    std::vector<uint8_t> flags((before + bytes.size()) / getpagesize() + 1);
    if (mincore(const_cast<uint8_t*>(bytes.data() - before), before + bytes.size(), flags.data()) != 0)
        return std::nullopt;
    return std::ranges::any_of(flags, [](uint8_t flag) { return (flag & 1) != 0; });
}

}  // namespace

bool is_in_address_space(std::span<const uint8_t> bytes) {
    return has_resident_page(bytes).has_value();
}

PageWatch::PageWatch(std::span<uint8_t> bytes) {
    const size_t page = getpagesize();
    const size_t head = (page - bytes_into_page(bytes.data())) % page;
    if (bytes.size() < head + page) return;
    pages_ = bytes.subspan(head, (bytes.size() - head) / page * page);
    // A neighbour's touch could bring in a huge page that covers these.
    madvise(pages_.data(), pages_.size(), MADV_NOHUGEPAGE);
    if (madvise(pages_.data(), pages_.size(), MADV_DONTNEED) != 0 || was_touched()) pages_ = {};
}

bool PageWatch::was_touched() const {
    return is_watching() && has_resident_page(pages_).value_or(true);
}

}  // namespace passlens
