#include "cuda_runtime/host_accesses.hpp"

#include <algorithm>

#include "system/own_memory.hpp"
#include "system/plain_io.hpp"

// Clang's -fsanitize=thread puts a call before each access of the program's own. Libraries have no such calls, but
// they too use these copies, reads and writes.
namespace passlens::cuda {
namespace {

void tell(const void* start, size_t bytes, bool is_write, bool is_by_system = false, bool is_certain = true) {
    if (watched_pages.may_hold(start) && bytes > 0) hear_of({start, bytes, is_write, is_by_system, is_certain});
}

/// `read` returns how many items it got.
auto read_into(void* to, size_t size, size_t count, const auto& read) {
    tell(to, size * count, true, true, false);
    const auto items = read();
    if (items > 0) tell(to, size * items, true);
    return items;
}

}  // namespace

// The C library's own, under the names that it has for fortified programs.
void* library_move(void* to, const void* from, size_t bytes, size_t room) asm("__memmove_chk");
void* library_fill(void* to, int value, size_t bytes, size_t room) asm("__memset_chk");

void* heard_memmove(void* to, const void* from, size_t bytes) asm("memmove");
[[gnu::alias("memmove")]] void* heard_memcpy(void* to, const void* from, size_t bytes) asm("memcpy");
void* heard_memset(void* to, int value, size_t bytes) asm("memset");
int64_t heard_read(int file, void* to, size_t bytes) asm("read");
int64_t heard_pread(int file, void* to, size_t bytes, int64_t offset) asm("pread");
size_t heard_fread(void* items, size_t size, size_t count, void* file) asm("fread");
int64_t heard_write(int file, const void* from, size_t bytes) asm("write");
int64_t heard_pwrite(int file, const void* from, size_t bytes, int64_t offset) asm("pwrite");
int64_t heard_writev(int file, const IoPiece* pieces, int count) asm("writev");
size_t heard_fwrite(const void* items, size_t size, size_t count, void* file) asm("fwrite");

void* heard_memmove(void* to, const void* from, size_t bytes) {
    tell(from, bytes, false);
    tell(to, bytes, true);
    return library_move(to, from, bytes, bytes);
}

void* heard_memset(void* to, int value, size_t bytes) {
    tell(to, bytes, true);
    return library_fill(to, value, bytes, bytes);
}

int64_t heard_read(int file, void* to, size_t bytes) {
    return read_into(to, 1, bytes, [&] { return plain_read(file, to, bytes); });
}

int64_t heard_pread(int file, void* to, size_t bytes, int64_t offset) {
    return read_into(to, 1, bytes, [&] { return plain_pread(file, to, bytes, offset); });
}

size_t heard_fread(void* items, size_t size, size_t count, void* file) {
    return read_into(items, size, count, [&] { return plain_fread(items, size, count, file); });
}

int64_t heard_write(int file, const void* from, size_t bytes) {
    tell(from, bytes, false, true);
    return plain_write(file, from, bytes);
}

int64_t heard_pwrite(int file, const void* from, size_t bytes, int64_t offset) {
    tell(from, bytes, false, true);
    return plain_pwrite(file, from, bytes, offset);
}

int64_t heard_writev(int file, const IoPiece* pieces, int count) {
    for (const IoPiece& piece : std::span(pieces, std::max(count, 0))) tell(piece.start, piece.bytes, false, true);
    return plain_writev(file, pieces, count);
}

size_t heard_fwrite(const void* items, size_t size, size_t count, void* file) {
    tell(items, size * count, false, true);
    return plain_fwrite(items, size, count, file);
}

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
// clang-format off
#define PASSLENS_HEAR(bytes)                                               \
    void __tsan_read##bytes(void* at) { tell(at, bytes, false); }           \
    void __tsan_write##bytes(void* at) { tell(at, bytes, true); }           \
    void __tsan_unaligned_read##bytes(void* at) { tell(at, bytes, false); } \
    void __tsan_unaligned_write##bytes(void* at) { tell(at, bytes, true); }

extern "C" {
PASSLENS_HEAR(1) PASSLENS_HEAR(2) PASSLENS_HEAR(4) PASSLENS_HEAR(8) PASSLENS_HEAR(16)
void __tsan_init() {}
void __tsan_vptr_read(void* at) { tell(at, sizeof at, false); }
void __tsan_vptr_update(void* at) { tell(at, sizeof at, true); }
void* __tsan_memcpy(void* to, const void* from, size_t bytes) { return heard_memmove(to, from, bytes); }
void* __tsan_memmove(void* to, const void* from, size_t bytes) { return heard_memmove(to, from, bytes); }
void* __tsan_memset(void* to, int value, size_t bytes) { return heard_memset(to, value, bytes); }
}
// clang-format on
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

}  // namespace passlens::cuda
