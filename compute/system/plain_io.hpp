#pragma once

#include <cstddef>
#include <cstdint>

// The C library's own input and output, for a library that stands in for them.
namespace passlens {

/// As writev takes them.
struct IoPiece {
    const void* start = nullptr;
    size_t bytes = 0;
};

int64_t plain_read(int file, void* to, size_t bytes) asm("__read");
int64_t plain_pread(int file, void* to, size_t bytes, int64_t offset) asm("__pread64");
size_t plain_fread(void* items, size_t size, size_t count, void* file) asm("_IO_fread");
int64_t plain_write(int file, const void* from, size_t bytes) asm("__write");
int64_t plain_pwrite(int file, const void* from, size_t bytes, int64_t offset) asm("__pwrite64");
int64_t plain_writev(int file, const IoPiece* pieces, int count);

}  // namespace passlens
