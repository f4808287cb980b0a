#include "openacc_runtime/closed_pages.hpp"

#include <bit>

#include "system/guarded_memory.hpp"
#include "system/own_memory.hpp"

namespace passlens::openacc {
namespace {

void set_access(Range pages, PageAccess access) {
    allow_pages(std::bit_cast<const uint8_t*>(pages.begin), pages.size(), access);
}

}  // namespace

Range ClosedPages::pages_of(Range bytes) {
    const size_t mask = page_bytes() - 1;
    return {bytes.begin & ~mask, (bytes.end + mask) & ~mask};
}

void ClosedPages::note_this_stack() {
    thread_local const std::span<const uint8_t> stack = stack_of_this_thread();
    stacks_.assign(Range::of(stack.data(), stack.size()), true);
}

bool ClosedPages::close(Range bytes) {
    const Range pages{pages_of({bytes.begin, bytes.begin}).end, pages_of({bytes.end, bytes.end}).begin};
    if (pages.is_empty()) return false;
    // A stack's pages are used again without a word, and by signals too.
    note_this_stack();
    if (stacks_.within(pages).front()) return false;
    closed_.assign(pages, true);
    set_access(pages, PageAccess::none);
    return true;
}

void ClosedPages::open(Range bytes) {
    if (closed_.is_empty()) return;
    const Range pages = pages_of(bytes);
    for (const auto& [end, entry] : closed_.within(pages)) set_access(entry.range.shared_with(pages), PageAccess::all);
    closed_.erase(pages);
}

std::vector<Range> ClosedPages::open_parts(Range bytes) {
    std::vector<Range> parts;
    for (const auto& [end, entry] : closed_.within(bytes))
        parts.push_back({std::exchange(bytes.begin, end), entry.range.begin});
    parts.push_back(bytes);
    std::erase_if(parts, [](Range part) { return part.is_empty(); });
    return parts;
}

void ClosedPages::lift(Range bytes) {
    for (const auto& [end, entry] : closed_.within(bytes))
        set_access(lifted_.emplace_back(entry.range), PageAccess::all);
}

void ClosedPages::restore() {
    for (const Range pages : lifted_)
        for (const auto& [end, entry] : closed_.within(pages)) set_access(entry.range, PageAccess::none);
    lifted_.clear();
}

}  // namespace passlens::openacc
