#include "opencl_layer/refusals.hpp"

#include "base/opencl_errors.hpp"

namespace passlens::layer {
namespace {

/// What a program gets for using the result of a call that failed.
bool may_be_aftermath(cl_int error) {
    constexpr cl_int errors[] = {CL_INVALID_CONTEXT,        CL_INVALID_COMMAND_QUEUE, CL_INVALID_MEM_OBJECT,
                                 CL_INVALID_SAMPLER,        CL_INVALID_PROGRAM,       CL_INVALID_PROGRAM_EXECUTABLE,
                                 CL_INVALID_KERNEL,         CL_INVALID_KERNEL_ARGS,   CL_INVALID_EVENT,
                                 CL_INVALID_EVENT_WAIT_LIST};
    return std::ranges::count(errors, error) > 0;
}

}  // namespace

cl_int checked(const char* call, cl_int error, const Reason& reason) {
    if (error == CL_SUCCESS) return error;
    const Locked capture;
    if (std::exchange(capture->has_refusals, true) && may_be_aftermath(error)) return error;
    const std::string why = reason && (!may_be_aftermath(error) || error == CL_INVALID_KERNEL_ARGS) ? reason() : "";
    capture->report(call, {HostRule::refused_call, call,
                           fmt::format("It gives {}{}{}", error_name(error), why.empty() ? "." : ": ", why)});
    return error;
}

std::string reason_outside(const MemoryObject& memory, const Block& block) {
    if (block.extent.total() == 0) return "it names no bytes.";
    if (memory.image) {
        const Extent& all = memory.pixels.extent;
        const size_t right = block.offset % block.row_pitch + block.extent.bytes;
        if (right <= all.bytes && block.offset + block.reach() <= memory.pixels.reach()) return {};
        return fmt::format("the region leaves \"{}\", which is {}x{}. An image's region counts pixels.", memory.name,
                           memory.layout.width, all.rows);
    }
    if (block.row_pitch < block.extent.bytes)
        return fmt::format("a row has {} bytes, but its pitch is {}.", block.extent.bytes, block.row_pitch);
    if (block.offset + block.reach() <= memory.bytes) return {};
    return fmt::format("it names {} bytes from byte {} on, but \"{}\" has {}.", block.reach(), block.offset,
                       memory.name, memory.bytes);
}

}  // namespace passlens::layer
