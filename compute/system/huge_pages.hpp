#pragma once

#include <cstddef>

namespace passlens {

/// Asks for huge pages for as much of this memory as they cover.
void advise_huge_pages(void* start, size_t bytes);

}  // namespace passlens
