#include "system/touch_watch.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <memory>
#include <utility>

#include <fcntl.h>
#include <linux/hw_breakpoint.h>
#include <linux/perf_event.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

namespace passlens {
namespace {

// Of an entry in /proc/self/pagemap.
constexpr uint64_t page_is_present = 1ULL << 63;
constexpr uint64_t page_is_of_a_file = 1ULL << 61;
constexpr uint64_t page_is_exclusive = 1ULL << 56;

size_t bytes_into_page(const uint8_t* address) {
    return reinterpret_cast<uintptr_t>(address) % getpagesize();
}

template <typename Byte>
std::span<Byte> whole_pages_of(std::span<Byte> bytes) {
    const size_t page = getpagesize();
    const size_t head = std::min((page - bytes_into_page(bytes.data())) % page, bytes.size());
    return bytes.subspan(head, (bytes.size() - head) / page * page);
}

/// Zeros where the system does not tell.
std::vector<uint64_t> page_entries(std::span<const uint8_t> pages) {
    std::vector<uint64_t> entries(pages.size() / getpagesize());
    const int file = open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC);
    if (file < 0) return entries;
    const auto start = static_cast<off_t>(reinterpret_cast<uintptr_t>(pages.data()) / getpagesize() * sizeof(uint64_t));
    if (pread(file, entries.data(), entries.size() * sizeof(uint64_t), start) < 0) std::ranges::fill(entries, 0);
    close(file);
    return entries;
}

bool has_present_page(std::span<const uint8_t> pages) {
    return std::ranges::any_of(page_entries(pages), [](uint64_t entry) { return (entry & page_is_present) != 0; });
}

/// Below 0 if the system refuses.
int touch_counter(const uint8_t* byte) {
    perf_event_attr event{};
    event.type = PERF_TYPE_BREAKPOINT;
    event.size = sizeof event;
    event.bp_type = HW_BREAKPOINT_RW;
    event.bp_addr = reinterpret_cast<uintptr_t>(byte);
    event.bp_len = HW_BREAKPOINT_LEN_1;
    event.exclude_kernel = event.exclude_hv = 1;
    return static_cast<int>(syscall(SYS_perf_event_open, &event, 0, -1, -1, PERF_FLAG_FD_CLOEXEC));
}

/// The system does it, so it is no touch, and memory that is gone does no harm.
void copy_unseen(const uint8_t* from, std::span<uint8_t> to) {
    const iovec source{const_cast<uint8_t*>(from), to.size()};
    const iovec target{to.data(), to.size()};
    if (!to.empty()) process_vm_writev(getpid(), &source, 1, &target, 1, 0);
}

/// Fresh shared pages cost ten times a copy into them, and programs repeat their reads, so the last are kept.
struct SparePages {
    static constexpr size_t most_bytes = size_t{64} << 20;

    std::span<uint8_t> pages;
    pid_t owner = getpid();  ///< A forked child must leave its parent's alone.
};
std::atomic<SparePages*> spare_pages;

/// Each takes four of the 65,530 mappings that a process may have.
constexpr int most_watches = 2000;
std::atomic<int> watch_count;

/// Empty if there are none to be had.
std::span<uint8_t> take_shared_pages(size_t bytes) {
    if (const std::unique_ptr<SparePages> spare(spare_pages.exchange(nullptr)); spare) {
        if (spare->owner == getpid() && spare->pages.size() >= bytes) return spare->pages;
        munmap(spare->pages.data(), spare->pages.size());
    }
    void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    return start == MAP_FAILED ? std::span<uint8_t>() : std::span(static_cast<uint8_t*>(start), bytes);
}

void give_back_shared_pages(std::span<uint8_t> pages) {
    std::unique_ptr<SparePages> spare(new SparePages{pages});
    if (pages.size() <= SparePages::most_bytes) spare.reset(spare_pages.exchange(spare.release()));
    if (spare) munmap(spare->pages.data(), spare->pages.size());
}

}  // namespace

bool is_in_address_space(std::span<const uint8_t> bytes) {
    const size_t before = bytes_into_page(bytes.data());
    return msync(const_cast<uint8_t*>(bytes.data() - before), before + bytes.size(), MS_ASYNC) == 0;
}

std::vector<std::span<const uint8_t>> unwritten_pages(std::span<const uint8_t> bytes) {
    std::vector<std::span<const uint8_t>> runs;
    std::span rest = whole_pages_of(bytes);
    for (const uint64_t entry : page_entries(rest)) {
        const std::span page = rest.first(getpagesize());
        rest = rest.subspan(page.size());
        // Reading such a page maps the system's one page of zeros.
        if ((entry & (page_is_present | page_is_of_a_file | page_is_exclusive)) != page_is_present ||
            std::ranges::any_of(page, [](uint8_t byte) { return byte != 0; }))
            continue;
        if (runs.empty() || std::to_address(runs.back().end()) != page.data()) runs.emplace_back(page.data(), 0);
        runs.back() = {runs.back().data(), runs.back().size() + page.size()};
    }
    return runs;
}

TouchWatch::TouchWatch(std::span<uint8_t> bytes) : bytes_(bytes) {
    // strlen and its kind read up to so far outside the text that they are given, within its page.
    constexpr size_t furthest_stray = 256;
    if (++watch_count > most_watches || bytes.size() < 2 * furthest_stray || !is_in_address_space(bytes)) return;
    const size_t before = bytes_into_page(bytes.data());
    shared_ = take_shared_pages(before + bytes.size());
    if (shared_.empty()) return;
    inlet_ = &shared_[before];
    watch_pages();
    if (pages_.empty()) counter_ = touch_counter(&bytes[bytes.size() / 2]);
    if (pages_.empty() && counter_ < 0) inlet_ = nullptr;
}

void TouchWatch::watch_pages() {
    const std::span pages = whole_pages_of(bytes_);
    if (pages.empty()) return;
    uint8_t* view = inlet_ + (pages.data() - bytes_.data());
    std::memcpy(view, pages.data(), pages.size());
    void* parked = mremap(pages.data(), pages.size(), pages.size(), MREMAP_MAYMOVE | MREMAP_DONTUNMAP, nullptr);
    if (parked == MAP_FAILED) return;
    // A size of 0 asks for a second view. A page enters that at its first touch, unless all memory is locked.
    if (mremap(view, 0, pages.size(), MREMAP_MAYMOVE | MREMAP_FIXED, pages.data()) == MAP_FAILED ||
        has_present_page(pages)) {
        mremap(parked, pages.size(), pages.size(), MREMAP_MAYMOVE | MREMAP_FIXED, pages.data());
        return;
    }
    parked_ = parked;
    pages_ = pages;
}

TouchWatch::~TouchWatch() {
    end();
    --watch_count;
    if (!shared_.empty()) give_back_shared_pages(shared_);
}

bool TouchWatch::was_touched() const {
    if (parked_) return has_present_page(pages_);
    uint64_t touches = 0;
    return counter_ >= 0 && read(counter_, &touches, sizeof touches) > 0 && touches > 0;
}

void TouchWatch::arrive(std::span<const uint8_t> contents) {
    const std::lock_guard lock(ending_);
    if (has_ended_) return;
    if (contents.data() != inlet_) std::ranges::copy(contents, inlet_);
    const size_t head = pages_.empty() ? 0 : pages_.data() - bytes_.data();
    copy_unseen(inlet_, bytes_.first(head));
    copy_unseen(inlet_ + head + pages_.size(), bytes_.subspan(head + pages_.size()));
}

void TouchWatch::end() {
    const std::lock_guard lock(ending_);
    has_ended_ = true;
    if (counter_ >= 0) close(std::exchange(counter_, -1));
    void* parked = std::exchange(parked_, nullptr);
    if (parked && is_in_address_space(pages_))
        mremap(parked, pages_.size(), pages_.size(), MREMAP_MAYMOVE | MREMAP_FIXED, pages_.data());
    else if (parked)
        munmap(parked, pages_.size());
}

}  // namespace passlens
