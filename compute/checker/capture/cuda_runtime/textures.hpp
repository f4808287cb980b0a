#pragma once

#include "cuda_runtime/host_memory.hpp"

namespace passlens::cuda {

/// Texels somewhere in an allocation: all of a cudaArray, or some linear memory.
struct Texels {
    Spot start;
    Layout layout;
    size_t layers = 1;
    int axes = 0;  ///< Along which it is addressed; none for tex1Dfetch.
};

/// Throws Refusal.
Layout layout_of(const cudaChannelFormatDesc& format, size_t width, size_t rows);

struct Array {
    Texels texels;
    cudaChannelFormatDesc format;
};

/// Arrays, and the views through which kernels sample memory. All of these throw Refusal.
class Textures {
public:
    Textures(Gpu& gpu, HostMemory& memory) : gpu_(&gpu), memory_(&memory) {}

    cudaArray_t add(const Array& array);
    const Array& array(cudaArray_const_t handle) const;
    Texels texels_of(const cudaResourceDesc& resource);
    /// Returns its allocation.
    int new_view(const Texels& texels, const cudaTextureDesc& settings);

    void bind(const textureReference* reference, const cudaResourceDesc& resource);
    void unbind(const textureReference* reference) { bindings_.erase(reference); }
    /// With the settings that it has now. Empty if it is not bound.
    std::optional<int> view_of(const textureReference* reference, cudaTextureReadMode mode);

private:
    struct Binding {
        Texels texels;
        std::map<std::array<int, 5>, int> views;  ///< By their settings.
    };

    Gpu* gpu_;
    HostMemory* memory_;
    std::map<int, Array> arrays_;
    std::map<const textureReference*, Binding> bindings_;
};

}  // namespace passlens::cuda
