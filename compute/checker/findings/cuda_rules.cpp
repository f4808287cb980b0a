#include "recording/cuda_rules.hpp"

#include "findings/rule_text.hpp"

namespace passlens {
namespace {

constexpr std::string_view ends_launch =
    "Correct the launch or the data that lead here. On a GPU this ends the launch, and every later call fails.";

RuleText text_of_built_in(CudaRule rule) {
    switch (rule) {
    case CudaRule::failed_assert:
        return {FindingKind::failed_assert, "Failed assertion: {text}", "{Who} found it false.", ends_launch};
    case CudaRule::trap:
        return {FindingKind::failed_assert, "Trap: the kernel stops itself", "{Who} reached it.", ends_launch};
    case CudaRule::shuffle_width:
        return {FindingKind::undefined_use, "Undefined shuffle: its width is {0}", "{Who} asked for it.",
                "The width must be 1, 2, 4, 8, 16 or 32."};
    case CudaRule::empty_mask:
        return {FindingKind::undefined_use, "Undefined use: the mask names no lane", "{Who} passed a mask of 0.",
                "The mask comes first, and needs a bit for every lane that makes the call. 0xffffffff is the whole "
                "warp."};
    case CudaRule::private_atomic:
        return {FindingKind::undefined_use, "Undefined use: an atomic on a thread's own variable",
                "{Who} passed the address of a local variable.",
                "Atomics work on global and __shared__ memory only. Make the variable __shared__ if threads are to "
                "share it, or else use plain arithmetic."};
    case CudaRule::tile_size:
        return {FindingKind::undefined_use, "Undefined partition: tiles of {0} threads", "{Who} asked for them.",
                "The size must be 1, 2, 4, 8, 16 or 32."};
    case CudaRule::uneven_tiles:
        return {FindingKind::undefined_use, "Undefined partition: tiles of {1} do not divide a group of {0} threads",
                "{Who} asked for them.", "Launch blocks of a multiple of {1} threads, or use smaller tiles."};
    case CudaRule::outside_surface:
        return {FindingKind::out_of_bounds, "Out of bounds: an access outside a surface",
                "{Who} used byte {0} of row {1}, in layer {2}.",
                "On a GPU this ends the launch. Test the coordinates first, or pass cudaBoundaryModeClamp or "
                "cudaBoundaryModeZero. A surface's x counts bytes."};
    case CudaRule::surface_offset:
        return {FindingKind::misaligned, "Misaligned: a surface's x is no multiple of the value's size",
                "{Who} passed x = {0} for a value of {1} bytes.", "A surface's x counts bytes. Multiply it by {1}."};
    default:
        return {};
    }
}

RuleText text_of_value(CudaRule rule) {
    switch (rule) {
    case CudaRule::division_by_zero:
        return {FindingKind::undefined_use, "Undefined value: an integer is divided by zero",
                "{Who} did so, and used the result.", "A GPU goes on with an arbitrary value. Test the divisor first."};
    case CudaRule::wide_shift:
        return {FindingKind::undefined_use, "Undefined value: a number of {1} bits is shifted by {0}",
                "{Who} did so, and used the result.",
                "C++ leaves that undefined, but a GPU shifts all bits out, as the replay does. To be safe, use a wider "
                "type.",
                true};
    case CudaRule::false_assumption:
        return {FindingKind::undefined_use, "Undefined use: an assumption is false", "{Who} found it so.",
                "The compiler may drop any code that depends on it. Correct the assumption, or remove it."};
    case CudaRule::unreachable:
        return {FindingKind::undefined_use,
                "Undefined use: a function ends without its result, or reaches __builtin_unreachable",
                "{Who} came here.",
                "The compiler assumes that no {item} does, and may drop the code that leads here. Return a value on "
                "every path."};
    case CudaRule::filtered_integers:
        return {FindingKind::undefined_use,
                "Undefined use: the texture \"{buffer}\" has a linear filter, but is read as integers",
                "{Who} read it.",
                "Only floats can be blended. Use nearest, or set normalized = true and fetch floats."};
    case CudaRule::wrap_without_normalising:
        return {FindingKind::undefined_use,
                "Undefined use: the texture \"{buffer}\" repeats, but its coordinates count pixels", "{Who} read it.",
                "Wrap and mirror need coordinates from 0 to 1; a GPU clamps instead. Add normalized to the sampler "
                "and divide by the size, or wrap the coordinates yourself."};
    case CudaRule::texel_type:
        return {FindingKind::undefined_use, "Undefined use: the texture \"{buffer}\" gives {text}", "{Who} read it.",
                "A fetch converts nothing. Fetch the type that the texture holds, or floats if it has "
                "normalized = true (cudaReadModeNormalizedFloat)."};
    default:
        return {};
    }
}

RuleText text_of_launch(CudaRule rule) {
    switch (rule) {
    case CudaRule::over_launch_bounds:
        return {FindingKind::refused_call, "Refused launch: a block is larger than __launch_bounds__ allows",
                "A block has {0} threads, and the kernel allows {1}.", "Launch smaller blocks, or raise the bound."};
    case CudaRule::block_threads:
        return {FindingKind::refused_call, "Refused launch: a block has too many threads",
                "It has {0}, and the limit is {1}.", "Launch more blocks, and smaller ones."};
    case CudaRule::block_side:
        return {FindingKind::refused_call, "Refused launch: a block is too deep",
                "blockDim.z is {0}, and the limit is {1}.", "Put the long side along x or y."};
    case CudaRule::grid_side:
        return {FindingKind::refused_call, "Refused launch: the grid has too many blocks along {text}",
                "gridDim.{text} is {0}, and the limit is {1}.",
                "Put the long side along x, or let each block loop over several parts."};
    case CudaRule::static_shared:
        return {FindingKind::refused_call, "Refused kernel: its __shared__ arrays are too large",
                "They take {0} bytes, and the limit is {1}.",
                "Use smaller tiles. Only an extern __shared__ array can be larger."};
    case CudaRule::all_shared:
        return {FindingKind::refused_call, "Refused launch: it needs too much shared memory",
                "A block takes {0} bytes, and the limit for sm_{2} is {1}.",
                "Use smaller tiles, or choose a GPU that has more with -arch."};
    case CudaRule::shared_needs_consent:
        return {FindingKind::refused_call, "A launch with over 48 kB of shared memory must be allowed first",
                "A block takes {0} bytes.",
                "It runs if the host first raises cudaFuncAttributeMaxDynamicSharedMemorySize with "
                "cudaFuncSetAttribute.",
                true};
    case CudaRule::constant_memory:
        return {FindingKind::refused_call, "Refused kernel: its file has too much __constant__ memory",
                "The variables take {0} bytes, and the limit is {1}.", "Pass the largest as a const pointer instead."};
    case CudaRule::parameter_bytes:
        return {FindingKind::refused_call, "Refused kernel: its parameters are too large",
                "They take {0} bytes, and the limit is {1}.", "Put the data in a buffer, and pass a pointer."};
    case CudaRule::not_cooperative:
        return {FindingKind::refused_call,
                "Refused launch: the kernel waits for its grid, but the launch is not cooperative",
                "Nothing makes its blocks run at the same time.",
                "Launch it with cudaLaunchCooperativeKernel, or split it into two launches at the grid's sync."};
    case CudaRule::not_resident:
        return {FindingKind::refused_call, "Refused launch: a cooperative grid must fit on the GPU all at once",
                "It has {0} blocks, and no GPU holds over {1} of them.",
                "Launch no more blocks than cudaOccupancyMaxActiveBlocksPerMultiprocessor allows, and let each "
                "thread loop over the data."};
    default:
        return {};
    }
}

}  // namespace

RuleText text_of(CudaRule rule) {
    if (rule < CudaRule::division_by_zero) return text_of_built_in(rule);
    return rule < CudaRule::over_launch_bounds ? text_of_value(rule) : text_of_launch(rule);
}

}  // namespace passlens
