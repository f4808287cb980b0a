// Kernels and their arguments.
#include <cstring>

#include "opencl_layer/refusals.hpp"

namespace passlens::layer {
namespace {

cl_kernel noted_kernel(cl_kernel handle, cl_program program) {
    if (!handle) return handle;
    KernelObject kernel{.name = text_info(driver->clGetKernelInfo, handle, CL_KERNEL_FUNCTION_NAME)};
    kernel.arguments.resize(info<cl_uint>(driver->clGetKernelInfo, handle, CL_KERNEL_NUM_ARGS));
    const Locked capture;
    if (const auto known = capture->programs.find(program); known != capture->programs.end())
        kernel.program = known->second;
    capture->kernels[handle] = std::move(kernel);
    return handle;
}

cl_kernel create_kernel(cl_program program, const char* name, cl_int* error) {
    const auto reason = [&] {
        return fmt::format("it asks for \"{}\", and the program's kernels are: {}.", name ? name : "",
                           replaced(text_info(driver->clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES), ";", ", "));
    };
    return noted_kernel(checked_creation("clCreateKernel", error, reason, driver->clCreateKernel, program, name),
                        program);
}

cl_int create_kernels(cl_program program, cl_uint room, cl_kernel* kernels, cl_uint* count_out) {
    cl_uint count = 0;
    const cl_int error =
        checked("clCreateKernelsInProgram", driver->clCreateKernelsInProgram(program, room, kernels, &count));
    if (error != CL_SUCCESS) return error;
    for (cl_kernel kernel : std::span(kernels, kernels ? count : 0)) noted_kernel(kernel, program);
    if (count_out) *count_out = count;
    return error;
}

/// The word of a value at some offset, as a handle or an address.
template <typename Pointer>
Pointer word_at(const Bytes& value, size_t offset) {
    Pointer pointer = nullptr;
    std::memcpy(&pointer, &value[offset], sizeof(void*));
    return pointer;
}

KernelArgument argument_of(const Capture& capture, Bytes value) {
    if (value.size() == sizeof(void*)) {
        if (const MemoryPointer memory = capture.memory(word_at<cl_mem>(value, 0)))
            return {{memory->image ? ParameterKind::image : ParameterKind::buffer, memory->allocation}, {memory}};
        if (const auto sampler = capture.samplers.find(word_at<cl_sampler>(value, 0));
            sampler != capture.samplers.end())
            return {{.kind = ParameterKind::sampler, .sampler = sampler->second}};
    }
    KernelArgument argument;
    for (size_t at = 0; at + sizeof(void*) <= value.size(); at += sizeof(void*)) {
        const auto* address = word_at<const uint8_t*>(value, at);
        if (const MemoryPointer memory = capture.shared_memory(address); memory && !memory->is_released()) {
            argument.recorded.pointers.push_back({at, memory->allocation, address - memory->shared});
            argument.memories.push_back(memory);
        }
    }
    argument.recorded.value = std::move(value);
    return argument;
}

cl_int note_argument(const char* call, cl_kernel handle, cl_uint index, size_t bytes, KernelArgument argument,
                     cl_int error) {
    const Locked capture;
    KernelObject& kernel = capture->kernels[handle];
    argument.is_set = true;
    if (error == CL_SUCCESS && index < kernel.arguments.size()) kernel.arguments[index] = std::move(argument);
    return checked(call, error, [&] {
        if (index >= kernel.arguments.size())
            return fmt::format("it sets argument {}, counted from 0, but {} takes {}.", index, kernel.name,
                               kernel.arguments.size());
        const std::string type = text_info(driver->clGetKernelArgInfo, handle, index, CL_KERNEL_ARG_TYPE_NAME);
        return fmt::format("argument {} of {}{} is given {}.", index, kernel.name,
                           type.empty() ? "" : fmt::format(", of type {},", type), counted(bytes, "byte"));
    });
}

cl_int set_argument(cl_kernel kernel, cl_uint index, size_t bytes, const void* value) {
    KernelArgument argument;
    if (value) {
        argument = argument_of(*Locked(), host_block(value, {bytes}).gathered());
        // The driver may crash on it.
        if (!argument.memories.empty() && argument.memories[0]->is_released()) {
            const Locked capture;
            capture->report("clSetKernelArg",
                            {HostRule::released_memory, argument.memories[0]->name, "clSetKernelArg"});
            capture->has_refusals = true;
        }
    } else {
        // A null buffer looks like 8 bytes of local memory, but only that can have another size.
        const bool is_local =
            bytes != sizeof(cl_mem) || driver->clSetKernelArg(kernel, index, 1, nullptr) == CL_SUCCESS;
        argument.recorded = {is_local ? ParameterKind::local : ParameterKind::buffer, -1, is_local ? bytes : 0};
    }
    return note_argument("clSetKernelArg", kernel, index, bytes, std::move(argument),
                         driver->clSetKernelArg(kernel, index, bytes, value));
}

cl_int set_shared_argument(cl_kernel kernel, cl_uint index, const void* address) {
    KernelArgument argument{{ParameterKind::buffer}};
    if (const MemoryPointer memory = Locked()->shared_memory(address)) {
        argument.recorded.allocation = memory->allocation;
        argument.recorded.displacement = static_cast<const uint8_t*>(address) - memory->shared;
        argument.memories = {memory};
    }
    argument.is_host_pointer = address && argument.memories.empty();
    return note_argument("clSetKernelArgSVMPointer", kernel, index, sizeof address, std::move(argument),
                         driver->clSetKernelArgSVMPointer(kernel, index, address));
}

}  // namespace

void add_kernel_calls(cl_icd_dispatch& table) {
    table.clCreateKernel = create_kernel;
    table.clCreateKernelsInProgram = create_kernels;
    table.clCloneKernel = [](cl_kernel original, cl_int* error) {
        cl_kernel clone = checked_creation("clCloneKernel", error, {}, driver->clCloneKernel, original);
        if (const Locked capture; clone) capture->kernels[clone] = capture->kernels[original];
        return clone;
    };
    table.clSetKernelArg = set_argument;
    table.clSetKernelArgSVMPointer = set_shared_argument;
    table.clSetKernelExecInfo = [](cl_kernel kernel, cl_kernel_exec_info name, size_t bytes, const void* value) {
        if (name == CL_KERNEL_EXEC_INFO_SVM_PTRS && bytes > 0)
            Locked()->kernels[kernel].gap = "it follows pointers that lie in shared virtual memory";
        return driver->clSetKernelExecInfo(kernel, name, bytes, value);
    };
}

}  // namespace passlens::layer
