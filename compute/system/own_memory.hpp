#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace passlens {

/// Addresses that take no memory until they are written, and are never given back. Null if there are not so many.
uint8_t* reserve_addresses(size_t bytes);
/// Lets go of the memory behind some reserved addresses, from the start of a page. They stay valid.
void forget_pages(std::span<uint8_t> pages);

size_t page_bytes();
std::span<const uint8_t> stack_of_this_thread();

/// Where the program and its libraries keep their constants.
std::vector<std::span<const uint8_t>> constant_memory();

/// The C library's own, for a library that stands in for malloc, realloc, free and fwrite.
void* plain_malloc(size_t bytes);
void plain_free(void* memory);
size_t plain_malloc_size(void* memory);
void* plain_realloc(void* memory, size_t bytes);
size_t plain_fwrite(const void* items, size_t size, size_t count, void* file);
/// The same for any other function.
void* next_function(const char* name);

}  // namespace passlens
