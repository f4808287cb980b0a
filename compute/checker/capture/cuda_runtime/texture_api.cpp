#include "cuda_runtime/copies.hpp"
#include "machine/abi.hpp"

namespace passlens::cuda {
namespace {

uint64_t new_texture(Runtime& runtime, const cudaResourceDesc& resource, const cudaTextureDesc& settings) {
    const Texels texels = runtime.textures.texels_of(resource);
    return Spot{runtime.textures.new_view(texels, settings), abi::skew_of(texels.start.offset)}.address();
}

cudaError_t bind_reference(const char* name, size_t* offset, const textureReference* reference,
                           const cudaResourceDesc& resource) {
    if (offset) *offset = 0;
    return call(name, [&](Runtime& runtime) { runtime.textures.bind(reference, resource); });
}

}  // namespace
}  // namespace passlens::cuda

using namespace passlens::cuda;

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* to, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* settings, const cudaResourceViewDesc* /*view*/) {
    return call(__func__,
                [&](Runtime& runtime) { required(to) = new_texture(runtime, required(resource), required(settings)); });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* to, const cudaResourceDesc* resource) {
    return call(__func__, [&](Runtime& runtime) {
        if (required(resource).resType != cudaResourceTypeArray)
            throw Refusal(cudaErrorInvalidValue, "A surface needs a cudaArray.");
        required(to) = new_texture(runtime, *resource, {});
    });
}

/// The view stays, since what it shows does.
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
    return call(__func__, [&](Runtime& runtime) {
        const std::optional<Spot> spot = runtime.gpu.spot_of(static_cast<uint64_t>(texture));
        if (texture != 0 && (!spot || runtime.gpu.buffer(spot->allocation).kind != Buffer::view))
            throw Refusal(cudaErrorInvalidValue, "What it names is no texture or surface.");
    });
}

cudaError_t cudaBindTexture(size_t* offset, const textureReference* reference, const void* start,
                            const cudaChannelFormatDesc* format, size_t bytes) {
    return bind_reference(__func__, offset, reference,
                          {cudaResourceTypeLinear, {.linear = {const_cast<void*>(start), *format, bytes}}});
}

cudaError_t cudaBindTexture2D(size_t* offset, const textureReference* reference, const void* start,
                              const cudaChannelFormatDesc* format, size_t width, size_t height, size_t pitch) {
    return bind_reference(
        __func__, offset, reference,
        {cudaResourceTypePitch2D, {.pitch2D = {const_cast<void*>(start), *format, width, height, pitch}}});
}

cudaError_t cudaBindTextureToArray(const textureReference* reference, cudaArray_const_t array,
                                   const cudaChannelFormatDesc* /*format*/) {
    return bind_reference(__func__, nullptr, reference,
                          {cudaResourceTypeArray, {.array = {const_cast<cudaArray_t>(array)}}});
}

cudaError_t cudaUnbindTexture(const textureReference* reference) {
    return call(__func__, [&](Runtime& runtime) { runtime.textures.unbind(reference); });
}
