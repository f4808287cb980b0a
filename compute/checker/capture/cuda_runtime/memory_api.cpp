#include <bit>

#include "cuda_runtime/copies.hpp"
#include "cuda_runtime/device_model.hpp"

namespace passlens::cuda {
namespace {

/// The largest size if the product is larger.
size_t product_of(size_t one, size_t other) {
    size_t product = 0;
    return __builtin_mul_overflow(one, other, &product) ? SIZE_MAX : product;
}

void* new_linear(Runtime& runtime, size_t bytes) {
    const std::string name = take_name("buffer");
    return bytes == 0 ? nullptr
                      : std::bit_cast<void*>(Spot{runtime.gpu.allocate(name, bytes, Buffer::linear)}.address());
}

cudaPitchedPtr new_pitched(Runtime& runtime, cudaExtent extent) {
    const size_t pitch = extent.width + -extent.width % pitch_alignment;
    return {new_linear(runtime, product_of(pitch, product_of(extent.height, extent.depth))), pitch, extent.width,
            extent.height};
}

void* new_block(Runtime& runtime, size_t bytes, Block::Kind kind) {
    const std::string name = take_name(kind == Block::managed ? "managed memory" : "pinned memory");
    if (bytes == 0) return nullptr;
    uint8_t* start = map_pages(bytes);
    if (!start) throw Refusal(cudaErrorMemoryAllocation, "It asks for {} bytes.", bytes);
    return runtime.memory.add({name, start, bytes, kind}).start;
}

bool remove_block(Runtime& runtime, void* start, Block::Kind kind) {
    Block* block = runtime.memory.block_at(start);
    if (!block || block->start != start || block->kind != kind) return false;
    runtime.memory.remove(*block);
    return true;
}

void free_on_device(Runtime& runtime, void* start, Buffer::Kind kind, Async stream) {
    if (!start || remove_block(runtime, start, Block::managed)) return;
    const std::optional<Spot> spot = runtime.gpu.spot_of(start);
    if (!spot || spot->offset != 0 || runtime.gpu.buffer(spot->allocation).kind != kind)
        throw Refusal(cudaErrorInvalidValue, "Its pointer is not one that {} gave, or is freed already.",
                      kind == Buffer::array ? "cudaMallocArray" : "cudaMalloc");
    require_alive(runtime.gpu, spot->allocation, true);
    if (stream)
        runtime.streams.issue(runtime.streams.number_of(*stream), Free{spot->allocation}, false);
    else
        runtime.streams.await_all(Free{spot->allocation});
    runtime.gpu.release(spot->allocation);
}

}  // namespace
}  // namespace passlens::cuda

using namespace passlens::cuda;

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
    return call(__func__, [&](Runtime& runtime) {
        if (free) *free = runtime.gpu.free_bytes();
        if (total) *total = device_bytes;
    });
}

cudaError_t cudaMalloc(void** to, size_t bytes) {
    return call(__func__, [&](Runtime& runtime) { required(to) = new_linear(runtime, bytes); });
}

cudaError_t cudaMallocPitch(void** to, size_t* pitch, size_t width, size_t height) {
    return call(__func__, [&](Runtime& runtime) {
        const cudaPitchedPtr memory = new_pitched(runtime, {width, height, 1});
        required(to) = memory.ptr;
        required(pitch) = memory.pitch;
    });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* to, cudaExtent extent) {
    return call(__func__, [&](Runtime& runtime) { required(to) = new_pitched(runtime, extent); });
}

cudaError_t cudaMallocManaged(void** to, size_t bytes, unsigned /*flags*/) {
    return call(__func__, [&](Runtime& runtime) { required(to) = new_block(runtime, bytes, Block::managed); });
}

cudaError_t cudaHostAlloc(void** to, size_t bytes, unsigned /*flags*/) {
    return call(__func__, [&](Runtime& runtime) { required(to) = new_block(runtime, bytes, Block::pinned); });
}

cudaError_t cudaHostRegister(void* start, size_t bytes, unsigned /*flags*/) {
    return call(__func__, [&](Runtime& runtime) {
        if (runtime.memory.block_at(start))
            throw Refusal(cudaErrorHostMemoryAlreadyRegistered, "That memory is pinned already.");
        runtime.memory.add({"registered memory", &required(static_cast<uint8_t*>(start)), bytes, Block::registered});
    });
}

cudaError_t cudaHostUnregister(void* start) {
    return call(__func__, [&](Runtime& runtime) {
        if (!remove_block(runtime, start, Block::registered))
            throw Refusal(cudaErrorHostMemoryNotRegistered, "Its pointer was not given to cudaHostRegister.");
    });
}

cudaError_t cudaHostGetDevicePointer(void** to, void* on_host, unsigned /*flags*/) {
    return call(__func__, [&](Runtime& runtime) {
        if (!runtime.memory.block_at(on_host))
            throw Refusal(cudaErrorInvalidValue, "Its pointer is not into pinned memory.");
        required(to) = on_host;
    });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* to, const void* pointer) {
    return call(__func__, [&](Runtime& runtime) {
        void* same = const_cast<void*>(pointer);
        if (const Block* block = runtime.memory.block_at(pointer))
            required(to) = {block->kind == Block::managed || block->kind == Block::variable ? cudaMemoryTypeManaged
                                                                                            : cudaMemoryTypeHost,
                            0, same, same};
        else if (runtime.gpu.spot_of(pointer))
            required(to) = {cudaMemoryTypeDevice, 0, same, nullptr};
        else
            required(to) = {cudaMemoryTypeUnregistered, 0, nullptr, same};
    });
}

cudaError_t cudaMalloc3DArray(cudaArray_t* to, const cudaChannelFormatDesc* format, cudaExtent extent, unsigned flags) {
    return call(__func__, [&](Runtime& runtime) {
        if ((flags & cudaArrayCubemap) != 0) throw passlens::Incomplete("The replay does not support cubemaps.");
        if (extent.width == 0) throw Refusal(cudaErrorInvalidValue, "The array's width is 0.");
        const size_t layers = std::max<size_t>(extent.depth, 1);
        const passlens::Layout layout = layout_of(required(format), std::min(extent.width, device_bytes),
                                                  product_of(std::max<size_t>(extent.height, 1), layers));
        const int axes = extent.height == 0 ? 1 : extent.depth == 0 || (flags & cudaArrayLayered) != 0 ? 2 : 3;
        const Spot start{
            runtime.gpu.allocate(take_name("array"), product_of(layout.pitch, layout.height), Buffer::array)};
        required(to) = runtime.textures.add({{start, layout, layers, axes}, *format});
    });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* to, cudaArray_const_t array) {
    return call(__func__, [&](Runtime& runtime) { required(to) = runtime.textures.array(array).format; });
}

cudaError_t cudaFree(void* start) {
    return call(__func__, [&](Runtime& runtime) { free_on_device(runtime, start, Buffer::linear, {}); });
}

cudaError_t cudaFreeAsync(void* start, cudaStream_t stream) {
    return call(__func__, [&](Runtime& runtime) { free_on_device(runtime, start, Buffer::linear, stream); });
}

cudaError_t cudaFreeArray(cudaArray_t array) {
    return call(__func__, [&](Runtime& runtime) { free_on_device(runtime, array, Buffer::array, {}); });
}

cudaError_t cudaFreeHost(void* start) {
    return call(__func__, [&](Runtime& runtime) {
        if (start && !remove_block(runtime, start, Block::pinned))
            throw Refusal(cudaErrorInvalidValue,
                          "Its pointer is not one that cudaMallocHost gave, or is freed already.");
    });
}
