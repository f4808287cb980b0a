#include "opencl_layer/blocks.hpp"

namespace passlens::layer {
namespace {

Copy::End end_of(const Block& block, size_t slice) {
    const size_t offset = block.offset + slice * block.slice_pitch;
    if (block.extent.rows == 1) return {block.allocation, {offset, 0}, block.extent.bytes};
    return {block.allocation, {offset % block.row_pitch, offset / block.row_pitch}, block.row_pitch};
}

uint8_t* row_of(const Block& block, size_t row) {
    return block.host + block.offset + row / block.extent.rows * block.slice_pitch +
           row % block.extent.rows * block.row_pitch;
}

}  // namespace

Block Block::pitched(size_t row, size_t slice) const {
    Block block = *this;
    block.row_pitch = row > 0 ? row : extent.bytes;
    block.slice_pitch = slice > 0 ? slice : block.row_pitch * extent.rows;
    return block;
}

Block Block::moved(const size_t* origin) const {
    Block block = *this;
    if (origin) block.offset += origin[0] + origin[1] * row_pitch + origin[2] * slice_pitch;
    return block;
}

Bytes Block::gathered() const {
    Bytes rows;
    rows.reserve(extent.total());
    for (size_t row = 0; row < extent.rows * extent.slices; ++row)
        rows.insert(rows.end(), row_of(*this, row), row_of(*this, row) + extent.bytes);
    return rows;
}

Block device_block(int allocation, size_t offset, Extent extent) {
    return Block{extent, allocation, offset}.pitched(0, 0);
}

Block host_block(const void* memory, Extent extent) {
    return Block{extent, -1, 0, static_cast<uint8_t*>(const_cast<void*>(memory))}.pitched(0, 0);
}

Actions copies_of(const Block& from, const Block& to) {
    Actions copies;
    for (size_t slice = 0; slice < to.extent.slices; ++slice)
        copies.emplace_back(Copy{end_of(from, slice), end_of(to, slice), {to.extent.bytes, to.extent.rows}});
    return copies;
}

Actions uploads_of(Journal& journal, const Bytes& rows, const Block& to) {
    return copies_of(device_block(journal.host_bytes(rows), 0, to.extent), to);
}

Actions reads_of(const Block& from, bool is_probe) {
    Actions reads;
    for (size_t slice = 0; slice < from.extent.slices; ++slice)
        reads.emplace_back(ReadBack{end_of(from, slice), {from.extent.bytes, from.extent.rows}, -1, is_probe});
    return reads;
}

}  // namespace passlens::layer
