#include "opencl_layer/objects.hpp"

namespace passlens::layer {

Block MemoryObject::pixels_at(const size_t* origin, const size_t* region) const {
    Block block = pixels;
    block.extent = region ? Extent{region[0] * layout.pixel_bytes(), region[1], region[2]} : Extent();
    if (!origin) return block;
    const size_t in_bytes[] = {origin[0] * layout.pixel_bytes(), origin[1], origin[2]};
    return block.moved(in_bytes);
}

Block MemoryObject::host_pixels(const void* memory, const size_t* region, size_t row_pitch, size_t slice_pitch) const {
    const Block block = host_block(memory, pixels_at(nullptr, region).extent);
    // An array of lines counts its layers in y, but parts them by the pitch of slices.
    if (image == ImageKind::line_array) return block.pitched(slice_pitch > 0 ? slice_pitch : row_pitch, 0);
    return block.pitched(row_pitch, slice_pitch);
}

}  // namespace passlens::layer
