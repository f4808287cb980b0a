#include "cuda_runtime/textures.hpp"

#include <bit>

#include "cuda_runtime/copies.hpp"
#include "cuda_runtime/device_model.hpp"

namespace passlens::cuda {
namespace {

Sampler::Address address_mode_of(cudaTextureAddressMode mode, bool is_normalized) {
    if (mode == cudaAddressModeBorder) return Sampler::clamp;
    if (mode == cudaAddressModeClamp || !is_normalized) return Sampler::clamp_to_edge;
    return mode == cudaAddressModeWrap ? Sampler::repeat : Sampler::mirrored_repeat;
}

}  // namespace

Layout layout_of(const cudaChannelFormatDesc& format, size_t width, size_t rows) {
    const size_t channels = std::ranges::count(std::array{format.x, format.y, format.z, format.w}, format.x);
    const bool are_floats = format.f == cudaChannelFormatKindFloat;
    if ((format.x != 32 && format.x != 16 && (format.x != 8 || are_floats)) || channels == 3 ||
        format.x + format.y + format.z + format.w != format.x * static_cast<int>(channels))
        throw Refusal(cudaErrorInvalidChannelDescriptor,
                      "A texel has 1, 2 or 4 channels of 8, 16 or 32 bits each, not {}, {}, {} and {} bits.", format.x,
                      format.y, format.z, format.w);
    const Scalar type =
        are_floats ? (format.x == 16 ? Scalar::f16 : Scalar::f32)
                   : static_cast<Scalar>(format.x / 16 * 2 + (format.f == cudaChannelFormatKindSigned ? 1 : 0));
    return Layout{type, channels, width, rows}.unpadded();
}

cudaArray_t Textures::add(const Array& array) {
    arrays_[array.texels.start.allocation] = array;
    return std::bit_cast<cudaArray_t>(array.texels.start.address());
}

const Array& Textures::array(cudaArray_const_t handle) const {
    const std::optional<Spot> spot = gpu_->spot_of(handle);
    if (!spot || !arrays_.contains(spot->allocation))
        throw Refusal(cudaErrorInvalidResourceHandle, "What it names is no cudaArray.");
    return arrays_.at(spot->allocation);
}

Texels Textures::texels_of(const cudaResourceDesc& resource) {
    if (resource.resType == cudaResourceTypeArray) return array(resource.res.array.array).texels;
    const auto& line = resource.res.linear;
    const auto& plane = resource.res.pitch2D;
    const bool is_line = resource.resType == cudaResourceTypeLinear;
    const std::optional<Spot> start = memory_->spot_of(std::bit_cast<uint64_t>(is_line ? line.devPtr : plane.devPtr));
    if (!start)
        throw Refusal(cudaErrorInvalidValue, "A texture needs the device's memory, and this pointer is not into it.");
    const Buffer& buffer = gpu_->buffer(start->allocation);
    const size_t room = buffer.bytes - std::min<size_t>(start->offset, buffer.bytes);
    Layout layout = layout_of(is_line ? line.desc : plane.desc, 1, 1);
    if (is_line) {
        layout = layout_of(line.desc, std::min(line.sizeInBytes, room) / layout.pixel_bytes(), 1);
    } else {
        layout = layout_of(plane.desc, plane.width, plane.height);
        layout.pitch = plane.pitchInBytes;
        if (layout.pitch % texture_pitch_alignment != 0 || layout.pitch < layout.row_bytes())
            throw Refusal(
                cudaErrorInvalidValue,
                "Its pitch is {} bytes, and must be a multiple of {} that holds a row of {}. Use cudaMallocPitch.",
                layout.pitch, texture_pitch_alignment, layout.row_bytes());
    }
    if (layout.row_bytes() == 0 || layout.height == 0 || layout.height > room / layout.pitch)
        throw Refusal(cudaErrorInvalidValue, "The texture is empty, or leaves \"{}\", which has {} bytes.", buffer.name,
                      buffer.bytes);
    return {*start, layout, 1, is_line ? 0 : 2};
}

int Textures::new_view(const Texels& texels, const cudaTextureDesc& settings) {
    require_alive(*gpu_, texels.start.allocation, false);
    const Scalar type = texels.layout.type;
    const bool normalizes = settings.readMode == cudaReadModeNormalizedFloat && !is_float(type);
    const bool filters = settings.filterMode == cudaFilterModeLinear && texels.axes > 0;
    if (normalizes && size_of(type) == 4)
        throw Refusal(cudaErrorInvalidNormSetting, "Only integers of 8 or 16 bits can be read as normalized floats.");
    if (filters && !normalizes && !is_float(type))
        throw Refusal(cudaErrorInvalidFilterSetting, "Integers can be filtered only with cudaReadModeNormalizedFloat.");
    const bool is_normalized = settings.normalizedCoords != 0;
    const Sampler::Address mode = address_mode_of(settings.addressMode[0], is_normalized);
    for (int axis = 1; axis < texels.axes; ++axis)
        if (address_mode_of(settings.addressMode[axis], is_normalized) != mode)
            gpu_->journal().unseen(
                "The replay does not support a texture whose axes have different address modes. It used the first for "
                "all.");
    if (mode == Sampler::clamp && std::ranges::count(settings.borderColor, 0.0F) != 4)
        gpu_->journal().unseen("The replay does not support a texture's border colour. It used zeros.");
    return gpu_->allocate({.name = gpu_->buffer(texels.start.allocation).name,
                           .layout = texels.layout,
                           .part_of = PartOf{texels.start.allocation, static_cast<size_t>(texels.start.offset)},
                           .layers = texels.layers,
                           .normalized = normalizes,
                           .sampler = {mode | (filters ? Sampler::linear_bit : Sampler::nearest_bit) |
                                       (is_normalized ? Sampler::normalized_bit : 0)}},
                          Buffer::view);
}

void Textures::bind(const textureReference* reference, const cudaResourceDesc& resource) {
    bindings_[reference] = {texels_of(resource)};
}

std::optional<int> Textures::view_of(const textureReference* reference, cudaTextureReadMode mode) {
    const auto binding = bindings_.find(reference);
    if (binding == bindings_.end()) return std::nullopt;
    const auto [x, y, z] = reference->addressMode;
    const std::array<int, 5> key{x, y, z, reference->filterMode, reference->normalized};
    auto& [texels, views] = binding->second;
    if (!views.contains(key))
        views.emplace(key, new_view(texels, {.addressMode = {x, y, z},
                                             .filterMode = reference->filterMode,
                                             .readMode = mode,
                                             .normalizedCoords = reference->normalized}));
    return views[key];
}

}  // namespace passlens::cuda
