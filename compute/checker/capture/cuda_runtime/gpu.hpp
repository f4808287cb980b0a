#pragma once

#include <thread>

#include "cuda_runtime/refusal.hpp"
#include "journal/journal.hpp"
#include "live_messages/live_messages.hpp"
#include "system/child_process.hpp"

namespace passlens::cuda {

constexpr size_t device_bytes = size_t{4} << 30;

struct Buffer {
    enum Kind : uint8_t { linear, array, symbol, view, shared };

    std::string name;
    size_t bytes = 0;
    Kind kind = linear;
    bool is_freed = false;
};

/// A place in, or near, an allocation.
struct Spot {
    int allocation = 0;
    int64_t offset = 0;

    uint64_t address() const;
};

/// The worker that runs the program's commands, and the journal that keeps them.
class Gpu {
public:
    /// Throws Incomplete.
    live::Reply ask(const live::Request& request);
    /// Its name gets a number if another has it.
    int allocate(Allocation allocation, Buffer::Kind kind);
    int allocate(const std::string& name, size_t bytes, Buffer::Kind kind, Bytes contents = {});
    void release(int allocation);
    /// Of rows that lie one after the other.
    Copy upload_of(const live::Write& write);

    const Buffer& buffer(int allocation) const { return buffers_.at(allocation); }
    std::optional<Spot> spot_of(uint64_t address) const;
    std::optional<Spot> spot_of(const void* pointer) const { return spot_of(reinterpret_cast<uint64_t>(pointer)); }
    size_t free_bytes() const { return free_bytes_; }

    /// Commands get their name and line from the last call that began.
    void begin_call(const char* name, std::optional<int> stack = {});
    int issue(HostCommand command);
    void report(Mishap mishap) { issue({.action = std::move(mishap), .blocks = false}); }
    Journal& journal() { return journal_; }

private:
    Journal journal_;
    std::unique_ptr<ChildProcess> worker_;
    std::unordered_map<int, Buffer> buffers_;
    std::set<std::string> names_;  ///< Of those that are not freed.
    std::map<std::string, int> last_numbers_;
    size_t free_bytes_ = device_bytes;
    const char* call_ = "";
    std::optional<int> stack_;
    std::optional<std::thread::id> first_thread_;  ///< That issued a command.
};

}  // namespace passlens::cuda
