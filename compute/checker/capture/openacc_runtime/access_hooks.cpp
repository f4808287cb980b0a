#include <bit>

#include "openacc_runtime/device.hpp"
#include "system/own_memory.hpp"

// How the program's accesses are heard of. GCC's -fsanitize=thread puts a call before each one. Libraries such as
// OpenCV have no such calls, but they too use our memcpy, fwrite and free. The system refuses a closed page
// without a signal, so its calls need hooks too.
namespace passlens::openacc {

// The C library's own copies, under the names that it has for fortified programs.
void* checked_memmove(void* to, const void* from, size_t bytes, size_t room) asm("__memmove_chk");
void* checked_memset(void* to, int value, size_t bytes, size_t room) asm("__memset_chk");

void* hooked_memmove(void* to, const void* from, size_t bytes) asm("memmove");
void* hooked_memcpy(void* to, const void* from, size_t bytes) asm("memcpy");
void* hooked_memset(void* to, int value, size_t bytes) asm("memset");
void* hooked_malloc(size_t bytes) asm("malloc");
void* hooked_realloc(void* memory, size_t bytes) asm("realloc");
void hooked_free(void* memory) asm("free");

void* hooked_memmove(void* to, const void* from, size_t bytes) {
    note_access(from, bytes, false);
    note_access(to, bytes, true);
    return checked_memmove(to, from, bytes, bytes);
}

void* hooked_memcpy(void* to, const void* from, size_t bytes) {
    return hooked_memmove(to, from, bytes);
}

void* hooked_memset(void* to, int value, size_t bytes) {
    note_access(to, bytes, true);
    return checked_memset(to, value, bytes, bytes);
}

void* hooked_malloc(size_t bytes) {
    void* memory = plain_malloc(bytes);
    note_malloc(memory, bytes);
    return memory;
}

void* hooked_realloc(void* memory, size_t bytes) {
    note_realloc(memory);
    return plain_realloc(memory, bytes);
}

void hooked_free(void* memory) {
    note_free(memory);
    plain_free(memory);
}

namespace {

void note_bytes(uintptr_t start, size_t bytes, bool is_write) {
    note_access(std::bit_cast<const void*>(start), bytes, is_write);
}

void note_parts(uintptr_t list, int count, bool is_write) {
    for (const auto& [start, bytes] : std::span(std::bit_cast<const std::array<size_t, 2>*>(list), std::max(count, 0)))
        note_bytes(start, bytes, is_write);
}

template <typename Value>
Value* updated(Value* at) {
    note_access(at, sizeof(Value), false);
    note_access(at, sizeof(Value), true);
    return at;
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming, bugprone-macro-parentheses,
// readability-non-const-parameter)
// clang-format off
#define PASSLENS_ACCESSES(bytes)                                                 \
    void __tsan_read##bytes(void* at) { note_access(at, bytes, false); }         \
    void __tsan_write##bytes(void* at) { note_access(at, bytes, true); }
#define PASSLENS_UPDATE(bits, name, builtin)                                     \
    uint##bits##_t __tsan_atomic##bits##_##name(uint##bits##_t* at, uint##bits##_t value) { \
        return builtin(updated(at), value, __ATOMIC_SEQ_CST);                    \
    }
#define PASSLENS_SWAP(bits, strength)                                            \
    bool __tsan_atomic##bits##_compare_exchange_##strength(uint##bits##_t* at, uint##bits##_t* old, uint##bits##_t value) { \
        return __atomic_compare_exchange_n(updated(at), old, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST); \
    }
#define PASSLENS_ATOMICS(bits)                                                   \
    uint##bits##_t __tsan_atomic##bits##_load(uint##bits##_t* at) {              \
        note_access(at, sizeof *at, false);                                      \
        return __atomic_load_n(at, __ATOMIC_SEQ_CST);                            \
    }                                                                            \
    void __tsan_atomic##bits##_store(uint##bits##_t* at, uint##bits##_t value) { \
        note_access(at, sizeof *at, true);                                       \
        __atomic_store_n(at, value, __ATOMIC_SEQ_CST);                           \
    }                                                                            \
    PASSLENS_UPDATE(bits, exchange, __atomic_exchange_n)                         \
    PASSLENS_UPDATE(bits, fetch_add, __atomic_fetch_add)                         \
    PASSLENS_UPDATE(bits, fetch_sub, __atomic_fetch_sub)                         \
    PASSLENS_UPDATE(bits, fetch_and, __atomic_fetch_and)                         \
    PASSLENS_UPDATE(bits, fetch_or, __atomic_fetch_or)                           \
    PASSLENS_UPDATE(bits, fetch_xor, __atomic_fetch_xor)                         \
    PASSLENS_UPDATE(bits, fetch_nand, __atomic_fetch_nand)                       \
    PASSLENS_SWAP(bits, strong)                                                  \
    PASSLENS_SWAP(bits, weak)

// Their arguments are all whole registers, and at most six.
#define PASSLENS_STREAM(name, notes)                                             \
    size_t hooked_##name(size_t a, size_t b, size_t c, size_t d, size_t e, size_t f) asm(#name); \
    size_t hooked_##name(size_t a, size_t b, size_t c, size_t d, size_t e, size_t f) { \
        static const auto plain = reinterpret_cast<decltype(&hooked_##name)>(next_function(#name)); \
        notes;                                                                   \
        return plain(a, b, c, d, e, f);                                          \
    }

PASSLENS_STREAM(fwrite, note_bytes(a, b * c, false))
PASSLENS_STREAM(fwrite_unlocked, note_bytes(a, b * c, false))
PASSLENS_STREAM(fread, note_bytes(a, b * c, true))
PASSLENS_STREAM(fread_unlocked, note_bytes(a, b * c, true))
PASSLENS_STREAM(__fread_chk, note_bytes(a, c * d, true))
PASSLENS_STREAM(write, note_bytes(b, c, false))
PASSLENS_STREAM(pwrite, note_bytes(b, c, false))
PASSLENS_STREAM(pwrite64, note_bytes(b, c, false))
PASSLENS_STREAM(send, note_bytes(b, c, false))
PASSLENS_STREAM(sendto, note_bytes(b, c, false))
PASSLENS_STREAM(writev, note_parts(b, static_cast<int>(c), false))
PASSLENS_STREAM(read, note_bytes(b, c, true))
PASSLENS_STREAM(pread, note_bytes(b, c, true))
PASSLENS_STREAM(pread64, note_bytes(b, c, true))
PASSLENS_STREAM(recv, note_bytes(b, c, true))
PASSLENS_STREAM(recvfrom, note_bytes(b, c, true))
PASSLENS_STREAM(readv, note_parts(b, static_cast<int>(c), true))

extern "C" {
PASSLENS_ACCESSES(1)
PASSLENS_ACCESSES(2)
PASSLENS_ACCESSES(4)
PASSLENS_ACCESSES(8)
PASSLENS_ACCESSES(16)
PASSLENS_ATOMICS(8)
PASSLENS_ATOMICS(16)
PASSLENS_ATOMICS(32)
PASSLENS_ATOMICS(64)
void __tsan_read_range(void* at, size_t bytes) { note_access(at, bytes, false); }
void __tsan_write_range(void* at, size_t bytes) { note_access(at, bytes, true); }
void __tsan_vptr_update(void* at) { note_access(at, sizeof at, true); }
void __tsan_atomic_thread_fence() { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
void __tsan_atomic_signal_fence() {}
}
// clang-format on
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming, bugprone-macro-parentheses,
// readability-non-const-parameter)

}  // namespace passlens::openacc
