#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#include <string>
#include <vector>

#include <CL/cl_layer.h>

namespace passlens::layer {

/// The next layer, or the loader.
inline const cl_icd_dispatch* driver = nullptr;

/// The answer of a clGet...Info, or zeros if there is none.
template <typename Value>
Value info(auto query, auto... question) {
    Value value{};
    query(question..., sizeof(Value), &value, nullptr);  // NOLINT(bugprone-sizeof-expression): handles are pointers.
    return value;
}

template <typename Value>
std::vector<Value> list_info(auto query, auto... question) {
    size_t bytes = 0;
    if (query(question..., 0, nullptr, &bytes) != CL_SUCCESS) return {};
    std::vector<Value> values(bytes / sizeof(Value));  // NOLINT(bugprone-sizeof-expression)
    query(question..., bytes, values.data(), nullptr);
    return values;
}

std::string text_info(auto query, auto... question) {
    std::vector<char> letters = list_info<char>(query, question...);
    letters.push_back('\0');
    return letters.data();
}

inline cl_device_id device_of(cl_command_queue queue) {
    return info<cl_device_id>(driver->clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE);
}

// Each puts the calls of its topic into the layer's table.
void add_program_calls(cl_icd_dispatch& table);
void add_memory_calls(cl_icd_dispatch& table);
void add_kernel_calls(cl_icd_dispatch& table);
void add_launch_calls(cl_icd_dispatch& table);
void add_queue_calls(cl_icd_dispatch& table);
void add_copy_calls(cl_icd_dispatch& table);
void add_map_calls(cl_icd_dispatch& table);

}  // namespace passlens::layer
