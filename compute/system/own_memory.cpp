#include "system/own_memory.hpp"

#include <bit>

#include <dlfcn.h>
#include <link.h>
#include <malloc.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

namespace passlens {

void* glibc_malloc(size_t bytes) asm("__libc_malloc");
void glibc_free(void* memory) asm("__libc_free");
size_t glibc_fwrite(const void* items, size_t size, size_t count, void* file) asm("_IO_fwrite");
void* glibc_realloc(void* memory, size_t bytes) asm("__libc_realloc");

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

size_t page_bytes() {
    return getpagesize();
}

std::span<const uint8_t> stack_of_this_thread() {
    pthread_attr_t attributes;
    void* start = nullptr;
    size_t bytes = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) return {};
    pthread_attr_getstack(&attributes, &start, &bytes);
    pthread_attr_destroy(&attributes);
    return {static_cast<const uint8_t*>(start), bytes};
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

void* plain_realloc(void* memory, size_t bytes) {
    return glibc_realloc(memory, bytes);
}

void* next_function(const char* name) {
    return dlsym(RTLD_NEXT, name);
}

}  // namespace passlens
