#include "system/huge_pages.hpp"

#include <memory>

#include <sys/mman.h>

namespace passlens {

void advise_huge_pages(void* start, size_t bytes) {
    constexpr size_t huge_page_bytes = 2 << 20;
    if (std::align(huge_page_bytes, huge_page_bytes, start, bytes)) madvise(start, bytes, MADV_HUGEPAGE);
}

}  // namespace passlens
