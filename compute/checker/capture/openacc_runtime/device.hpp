#pragma once

#include <atomic>
#include <mutex>

#include "openacc_runtime/region.hpp"

namespace passlens::openacc {

/// All that the runtime knows. There is one for a process, since GCC's calls name none.
struct Device {
    Log log;
    DeviceMemory memory;
    Queues queues{log};
    ClosedPages pages;
    HostCopies copies{log, pages};
    Results results{log};
    ArrayShapes shapes{log};
    Transfers transfers{log, memory, queues, copies, results};
    PresentTable table{log, transfers, copies};
    RangeMap<Mapping*> declared;
    RangeMap<bool> constants;
    bool is_host_chosen = false;  ///< By acc_set_device_type. Directives then do nothing, and regions run as host code.

    Device();
    void host_access(Range range, bool is_write);
};

/// While there is one, its thread has the device to itself, and what that thread touches is not the program's doing.
class Turn {
public:
    Turn();
    ~Turn();
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;

    Device* operator->() const { return device_; }
    Device& operator*() const { return *device_; }

    /// Calls the program's code for a region, which hears of its accesses.
    static void run(Region& region, void (*body)(void*), void* arguments);
    static bool is_in_region();

private:
    bool was_in_runtime_;
    Device* device_;
};

/// What the program does, on the host or in a region.
void note_access(const volatile void* start, size_t bytes, bool is_write);
void note_malloc(void* start, size_t bytes);
void note_free(void* start);
void note_realloc(void* start);

}  // namespace passlens::openacc
