#include "system/own_memory.hpp"

#include <bit>

#include <link.h>
#include <malloc.h>
#include <sys/mman.h>

namespace passlens {

void* glibc_malloc(size_t bytes) asm("__libc_malloc");
void glibc_free(void* memory) asm("__libc_free");
size_t glibc_fwrite(const void* items, size_t size, size_t count, void* file) asm("_IO_fwrite");

uint8_t* reserve_addresses(size_t bytes) {
    void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) return nullptr;
    madvise(start, bytes, MADV_DONTDUMP);
    madvise(start, bytes, MADV_NOHUGEPAGE);
    return static_cast<uint8_t*>(start);
}

void forget_pages(std::span<uint8_t> pages) {
    madvise(pages.data(), pages.size(), MADV_DONTNEED);
}

std::vector<std::span<const uint8_t>> constant_memory() {
    std::vector<std::span<const uint8_t>> all;
    dl_iterate_phdr(
        [](dl_phdr_info* module, size_t /*size*/, void* list) {
            for (const auto& segment : std::span(module->dlpi_phdr, module->dlpi_phnum))
                if (segment.p_type == PT_GNU_RELRO || (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) == 0))
                    static_cast<decltype(all)*>(list)->emplace_back(
                        std::bit_cast<const uint8_t*>(module->dlpi_addr + segment.p_vaddr), segment.p_memsz);
            return 0;
        },
        &all);
    return all;
}

void* plain_malloc(size_t bytes) {
    return glibc_malloc(bytes);
}

void plain_free(void* memory) {
    glibc_free(memory);
}

size_t plain_malloc_size(void* memory) {
    return malloc_usable_size(memory);
}

size_t plain_fwrite(const void* items, size_t size, size_t count, void* file) {
    return glibc_fwrite(items, size, count, file);
}

}  // namespace passlens
