// What a loader calls. It fills the table's empty places itself.
#include <cstring>

#include "opencl_layer/capture.hpp"
#include "system/forks.hpp"

namespace passlens::layer {
namespace {

cl_icd_dispatch layer_table{};

void start_layer(const cl_icd_dispatch* next) {
    driver = next;
    start_capture();
    if (!Locked()->journal.is_recording()) return;
    for (const auto add : {add_program_calls, add_memory_calls, add_kernel_calls, add_launch_calls, add_queue_calls,
                           add_copy_calls, add_map_calls})
        add(layer_table);
    call_in_forked_children(start_capture);
}

/// Runs after the program's own destructors, which may still wait.
[[gnu::destructor]] void end_layer() {
    if (driver) Locked()->transfers.end_program();
}

}  // namespace
}  // namespace passlens::layer

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

cl_int clGetLayerInfo(cl_layer_info name, size_t room, void* value, size_t* bytes) {
    constexpr cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (name != CL_LAYER_API_VERSION || (value && room < sizeof version)) return CL_INVALID_VALUE;
    if (value) std::memcpy(value, &version, sizeof version);
    if (bytes) *bytes = sizeof version;
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint count, const cl_icd_dispatch* next, cl_uint* count_out, const cl_icd_dispatch** table) {
    using namespace passlens::layer;
    // A process may hold two loaders, as with a wheel that brings its own. One table cannot serve both.
    if (driver) {
        if (driver != next)
            Locked()->journal.unseen("The program loads two OpenCL loaders. Only the first is recorded.");
        return CL_INVALID_OPERATION;
    }
    start_layer(next);
    *count_out = std::min<cl_uint>(count, sizeof layer_table / sizeof(void*));
    *table = &layer_table;
    return CL_SUCCESS;
}

// Newer loaders silently drop a layer that lacks these two.
cl_int clInitLayerWithProperties(cl_uint count, const cl_icd_dispatch* next, cl_uint* count_out,
                                 const cl_icd_dispatch** table, const cl_ulong* /*properties*/) {
    return clInitLayer(count, next, count_out, table);
}

cl_int clDeinitLayer() {
    return CL_SUCCESS;
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
