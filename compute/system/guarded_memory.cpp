#include "system/guarded_memory.hpp"

#include <array>
#include <csignal>
#include <cstring>

#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

namespace passlens {
namespace {

bool (*fault_mender)(const MemoryFault&) = nullptr;
std::array<struct sigaction, 2> earlier_actions;
/// An impossible address gives the second if it is taken from the frame pointer.
constexpr std::array fault_signals{SIGSEGV, SIGBUS};

void on_memory_fault(int number, siginfo_t* info, void* context) {
    constexpr int write_bit = 2;
    greg_t* saved = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
    std::array<uint64_t, REG_RSP> registers{};
    std::memcpy(registers.data(), saved, sizeof registers);
    const bool was_sent = info->si_code <= 0;
    // A stack's addresses are read as lying just past their instruction, as return addresses do.
    ++saved[REG_RIP];
    const bool is_mended =
        !was_sent && fault_mender({static_cast<uint8_t*>(info->si_addr), (saved[REG_ERR] & write_bit) != 0, registers});
    --saved[REG_RIP];
    if (is_mended) return;
    sigaction(number, &earlier_actions[number == SIGSEGV ? 0 : 1], nullptr);
    if (was_sent) raise(number);
}

}  // namespace

uint8_t* map_pages(size_t bytes) {
    void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return start == MAP_FAILED ? nullptr : static_cast<uint8_t*>(start);
}

void unmap_pages(uint8_t* start, size_t bytes) {
    munmap(start, bytes);
}

void allow_pages(const uint8_t* start, size_t bytes, PageAccess access) {
    const size_t before = reinterpret_cast<uintptr_t>(start) % sysconf(_SC_PAGESIZE);
    mprotect(const_cast<uint8_t*>(start) - before, before + bytes,
             access == PageAccess::none   ? PROT_NONE
             : access == PageAccess::read ? PROT_READ
                                          : PROT_READ | PROT_WRITE);
}

void handle_memory_faults(bool (*mend)(const MemoryFault& fault)) {
    fault_mender = mend;
    struct sigaction action {};
    action.sa_sigaction = on_memory_fault;
    action.sa_flags = SA_SIGINFO;
    for (size_t index = 0; index < fault_signals.size(); ++index)
        sigaction(fault_signals[index], &action, &earlier_actions[index]);
}

}  // namespace passlens
