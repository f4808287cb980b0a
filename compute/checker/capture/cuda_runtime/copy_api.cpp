#include <bit>

#include "cuda_runtime/copies.hpp"

namespace passlens::cuda {
namespace {

Side side_in(const cudaPitchedPtr& memory, cudaPos at) {
    Side side(memory.ptr, memory.pitch, memory.ysize);
    side.address += (at.z * memory.ysize + at.y) * memory.pitch + at.x;
    return side;
}

/// Every x is in bytes.
Side side_in(Runtime& runtime, cudaArray_const_t array, cudaPos at, size_t width = 0) {
    const Texels& texels = runtime.textures.array(array).texels;
    const size_t pitch = texels.layout.pitch;
    if (at.x + width > pitch)
        throw Refusal(cudaErrorInvalidValue, "Its rows end at byte {}, and the array's have {}.", at.x + width, pitch);
    return side_in({const_cast<cudaArray_t>(array), pitch, pitch, texels.layout.height / texels.layers}, at);
}

Side side_in_symbol(Runtime& runtime, const void* symbol, size_t offset) {
    Global& global = runtime.modules.global(symbol);
    const Spot start{runtime.modules.allocation_of(global)};
    return side_in({runtime.memory.block_at(symbol) ? global.on_host : std::bit_cast<void*>(start.address())},
                   {offset});
}

/// Where there is an array, its side and the extent count in texels.
void copy_volume(Runtime& runtime, const cudaMemcpy3DParms& asked, Async stream) {
    cudaArray_const_t any_array = asked.srcArray ? asked.srcArray : asked.dstArray;
    const size_t texel = any_array ? runtime.textures.array(any_array).texels.layout.pixel_bytes() : 1;
    const cudaExtent extent{asked.extent.width * texel, asked.extent.height, asked.extent.depth};
    const auto side = [&](cudaArray_const_t array, const cudaPitchedPtr& memory, cudaPos at) {
        return array ? side_in(runtime, array, {at.x * texel, at.y, at.z}, extent.width) : side_in(memory, at);
    };
    copy(runtime, side(asked.dstArray, asked.dstPtr, asked.dstPos), side(asked.srcArray, asked.srcPtr, asked.srcPos),
         extent, asked.kind, stream);
}

}  // namespace
}  // namespace passlens::cuda

using namespace passlens::cuda;

// NOLINTBEGIN(bugprone-macro-parentheses): its arguments are lists of parameters, and statements.
#define LISTED(...) __VA_ARGS__
/// Defines NAME and NAMEAsync. The work has `runtime` and `stream`.
#define WITH_ASYNC(name, parameters, ...)                                             \
    cudaError_t name(LISTED parameters) {                                             \
        return call(#name, [&, stream = Async()](Runtime& runtime) { __VA_ARGS__; }); \
    }                                                                                 \
    cudaError_t name##Async(LISTED parameters, cudaStream_t stream) {                 \
        return call(#name "Async", [&](Runtime& runtime) { __VA_ARGS__; });           \
    }
// NOLINTEND(bugprone-macro-parentheses)

WITH_ASYNC(cudaMemcpy, (void* to, const void* from, size_t bytes, cudaMemcpyKind kind),
           copy(runtime, {to, 0}, {from, 0}, {bytes, 1, 1}, kind, stream))
WITH_ASYNC(cudaMemcpy2D,
           (void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width, size_t height,
            cudaMemcpyKind kind),
           copy(runtime, {to, to_pitch}, {from, from_pitch}, {width, height, 1}, kind, stream))
WITH_ASYNC(cudaMemcpy3D, (const cudaMemcpy3DParms* asked), copy_volume(runtime, required(asked), stream))
WITH_ASYNC(cudaMemcpyToArray, (cudaArray_t to, size_t x, size_t y, const void* from, size_t bytes, cudaMemcpyKind kind),
           copy(runtime, side_in(runtime, to, {x, y}), {from, 0}, {bytes, 1, 1}, kind, stream))
WITH_ASYNC(cudaMemcpyFromArray,
           (void* to, cudaArray_const_t from, size_t x, size_t y, size_t bytes, cudaMemcpyKind kind),
           copy(runtime, {to, 0}, side_in(runtime, from, {x, y}), {bytes, 1, 1}, kind, stream))
WITH_ASYNC(cudaMemcpy2DToArray,
           (cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch, size_t width, size_t height,
            cudaMemcpyKind kind),
           copy(runtime, side_in(runtime, to, {x, y}, width), {from, pitch}, {width, height, 1}, kind, stream))
WITH_ASYNC(cudaMemcpy2DFromArray,
           (void* to, size_t pitch, cudaArray_const_t from, size_t x, size_t y, size_t width, size_t height,
            cudaMemcpyKind kind),
           copy(runtime, {to, pitch}, side_in(runtime, from, {x, y}, width), {width, height, 1}, kind, stream))
WITH_ASYNC(cudaMemcpyToSymbol, (const void* symbol, const void* from, size_t bytes, size_t offset, cudaMemcpyKind kind),
           copy(runtime, side_in_symbol(runtime, symbol, offset), {from, 0}, {bytes, 1, 1}, kind, stream))
WITH_ASYNC(cudaMemcpyFromSymbol, (void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind),
           copy(runtime, {to, 0}, side_in_symbol(runtime, symbol, offset), {bytes, 1, 1}, kind, stream))
WITH_ASYNC(cudaMemset, (void* to, int value, size_t bytes), fill(runtime, {to, 0}, value, {bytes, 1, 1}, stream))
WITH_ASYNC(cudaMemset2D, (void* to, size_t pitch, int value, size_t width, size_t height),
           fill(runtime, {to, pitch}, value, {width, height, 1}, stream))
WITH_ASYNC(cudaMemset3D, (cudaPitchedPtr to, int value, cudaExtent extent),
           fill(runtime, side_in(to, {}), value, extent, stream))

cudaError_t cudaGetSymbolAddress(void** to, const void* symbol) {
    return call(__func__, [&](Runtime& runtime) {
        required(to) = std::bit_cast<void*>(side_in_symbol(runtime, symbol, 0).address);
    });
}

cudaError_t cudaGetSymbolSize(size_t* to, const void* symbol) {
    return call(__func__, [&](Runtime& runtime) {
        required(to) = runtime.gpu.buffer(runtime.modules.allocation_of(runtime.modules.global(symbol))).bytes;
    });
}
