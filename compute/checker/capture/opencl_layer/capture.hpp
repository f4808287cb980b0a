#pragma once

#include <mutex>
#include <thread>

#include "base/control.hpp"
#include "opencl_layer/objects.hpp"
#include "opencl_layer/transfers.hpp"
#include "recording/host_rules.hpp"

namespace passlens::layer {

/// All that the layer knows in one process.
struct Capture {
    Journal journal;
    Timeline timeline{journal};
    Transfers transfers{journal, timeline};

    std::map<cl_mem, MemoryPointer> memories;
    std::map<const uint8_t*, MemoryPointer> shared_memories;
    std::set<MemoryPointer> lent;  ///< Those that are mapped, or that use the host's memory.
    std::map<cl_sampler, Sampler> samplers;
    std::map<cl_program, std::shared_ptr<ProgramObject>> programs;
    std::map<cl_kernel, KernelObject> kernels;
    std::map<std::string, int> counts;  ///< Of the objects of each kind so far.
    bool has_refusals = false;
    std::set<std::thread::id> threads;  ///< That have enqueued something.

    Stopwatch age;
    double probing_seconds = 0;
    size_t probed_bytes = 0;
    int launches = 0;

    /// "buffer 3"
    std::string next_name(const std::string& kind) { return fmt::format("{} {}", kind, ++counts[kind]); }
    /// Null if the handle is unknown.
    MemoryPointer memory(cl_mem handle) const;
    /// The shared virtual memory in which an address lies, even if that is freed. Null if there is none.
    MemoryPointer shared_memory(const void* address) const;
    /// Whether a device may write some of it other than through a copy to the host.
    bool is_lent(const Block& host) const;

    void report(const char* call, Mishap mishap);
    /// The host knows that these steps have ended.
    void await(const std::vector<int>& steps, const char* call, int stack);
};

/// Gives one thread the capture. The driver's callbacks need it too, so while it is held, the driver may be asked for
/// facts and nothing else.
class Locked {
public:
    Locked();
    Capture* operator->() const { return capture_; }
    Capture& operator*() const { return *capture_; }

private:
    std::unique_lock<std::recursive_mutex> lock_;
    Capture* capture_;
};

/// Held from before the driver is given a command until that is recorded, so that both have the same order.
std::unique_lock<std::recursive_mutex> lock_enqueuing();

/// For a new process, or a forked one.
void start_capture();

}  // namespace passlens::layer
