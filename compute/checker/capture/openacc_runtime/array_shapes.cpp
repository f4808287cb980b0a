#include "openacc_runtime/array_shapes.hpp"

#include <cmath>
#include <cstring>

namespace passlens::openacc {
namespace {

/// Anything narrower or lower is a list: a mask, for one.
constexpr size_t least_side = 8;

/// Small integers read as tiny floats, and negative ones as NaN.
template <typename Real>
bool holds_reals(const Block& block) {
    constexpr size_t samples = 512;
    const size_t count = block.size() / sizeof(Real);
    int balance = 0;
    for (size_t index = 0; index < count; index += count / samples + 1) {
        Real value = 0;
        std::memcpy(&value, &block.settled[index * sizeof value], sizeof value);
        if ((block.states[index * sizeof value] & (Block::written | Block::written_now)) != 0 && value != 0)
            balance += std::abs(value) > 1e-20 && std::abs(value) < 1e20 ? 1 : -1;
    }
    return balance >= 0;
}

/// A list of what the accesses move: a struct of three counts as three channels.
Layout list_in(const Block& block) {
    const size_t access = block.strides.smallest_access();
    const size_t element = access == 16 ? 4 : access % 3 == 0 ? access / 3 : access;
    const Scalar type = block.size() % element != 0 ? Scalar::u8
                        : element == 2              ? Scalar::u16
                        : element == 4              ? (holds_reals<float>(block) ? Scalar::f32 : Scalar::i32)
                        : element == 8              ? (holds_reals<double>(block) ? Scalar::f64 : Scalar::i64)
                                                    : Scalar::u8;
    return Layout::list_of(type, block.size() / size_of(type));
}

/// Rows with padding or a border are written as runs at even distances. Returns that distance, or 0.
size_t distance_of(std::span<const Range> runs) {
    if (runs.size() < 3) return 0;
    const size_t distance = runs[2].begin - runs[1].begin;
    return runs.back().begin - runs.front().begin == (runs.size() - 1) * distance ? distance : 0;
}

std::vector<size_t> sides_in(std::span<Block* const> blocks) {
    constexpr size_t max_header_bytes = 128, max_side = 1 << 16, max_sides = 16;
    std::vector<size_t> sides;
    for (const Block* block : blocks)
        for (size_t at = 0; block->size() <= max_header_bytes && at + sizeof(uint32_t) <= block->size();
             at += sizeof(uint32_t)) {
            uint32_t side = 0;
            std::memcpy(&side, &block->settled[at], sizeof side);
            if (side >= least_side && side <= max_side && sides.size() < max_sides) sides.push_back(side);
        }
    // Most pictures are wider than high.
    std::ranges::sort(sides, std::greater());
    return sides;
}

}  // namespace

void ArrayShapes::note_use(const Block& block, std::span<const Range> written) {
    constexpr size_t max_recent = 32;
    if (block.allocation < 0 || block.strides.smallest_access() == 0) return;
    auto array = std::ranges::find(recent_, block.allocation, &Known::allocation);
    if (array == recent_.end()) {
        if (recent_.size() == max_recent) recent_.pop_front();
        const Layout list = list_in(block);
        array = recent_.insert(recent_.end(), {block.allocation, list.width, list});
    }
    if (array->evidence == Evidence::rows) return;
    const size_t element = size_of(array->layout.type);
    const size_t pixel = std::max(block.strides.pixel(), block.strides.smallest_access());
    const size_t channels = pixel == 3 * element || pixel == 4 * element ? pixel / element : 1;
    const size_t pixel_bytes = channels * element;
    const size_t of_runs = distance_of(written);
    const size_t pitch = of_runs >= least_side * pixel_bytes ? of_runs : block.strides.row(block.size());
    // A horizontal pass shows the channels, but no rows.
    array->channels = std::max(array->channels, channels);
    if (pitch < least_side * pixel_bytes || pitch % element != 0 || block.size() / pitch < least_side) return;
    // A border is as wide at a row's end as at its start.
    const size_t row = pitch == of_runs ? std::min(pitch, written[1].size() + 2 * (written[1].begin % pitch)) : pitch;
    if (row < pixel_bytes) return;
    array->layout = {array->layout.type, channels, row / pixel_bytes, (block.size() + pitch - 1) / pitch, pitch};
    array->evidence = Evidence::rows;
    array->is_recorded = false;
}

void ArrayShapes::try_sides(Known& array, const std::vector<size_t>& sides) {
    for (size_t wide = 0; wide < sides.size(); ++wide)
        for (size_t high = wide + 1; high < sides.size(); ++high)
            for (const size_t channels : {1, 3, 4})
                if (array.evidence == Evidence::none && sides[wide] * sides[high] * channels == array.elements)
                    array = {array.allocation, array.elements,
                             Layout{array.layout.type, channels, sides[wide], sides[high]}.unpadded(), Evidence::sides,
                             array.channels};
    // Rows may be known while their channels are not. A quarter of a width is too often some other number.
    Layout& layout = array.layout;
    for (const size_t channels : {3, 4}) {
        const size_t width = layout.width / channels;
        if (!layout.is_picture || layout.channels > 1 || layout.width % channels != 0 || width == layout.height ||
            std::ranges::count(sides, width) == 0 || (channels == 4 && std::ranges::count(sides, layout.width) > 0))
            continue;
        layout.channels = channels;
        layout.width = width;
        array.is_recorded = false;
    }
}

void ArrayShapes::try_like(Known& array, const Known& other) {
    if (other.evidence < Evidence::like_another || array.elements != other.elements) return;
    Layout alike = other.layout;
    alike.type = array.layout.type;
    alike.pitch = alike.pitch / size_of(other.layout.type) * size_of(alike.type);
    // Only writes show a row's padding, and only a window of reads may show its channels.
    const bool adds = alike.pitch == array.layout.pitch &&
                      (alike.row_bytes() < array.layout.row_bytes() || alike.channels > array.layout.channels);
    if (array.evidence < Evidence::like_another) {
        if (alike.channels == 1 && alike.width % array.channels == 0) {
            alike.width /= array.channels;
            alike.channels = array.channels;
        }
        array = {array.allocation, array.elements, alike, Evidence::like_another, array.channels};
    } else if (adds) {
        const size_t row = std::min(alike.row_bytes(), array.layout.row_bytes());
        array.layout.channels = std::max(alike.channels, array.layout.channels);
        array.layout.width = std::max<size_t>(1, row / array.layout.pixel_bytes());
        array.is_recorded = false;
    }
}

void ArrayShapes::end_region(std::span<Block* const> blocks) {
    const std::vector<size_t> sides = sides_in(blocks);
    // Twice, since two arrays may each learn from the other.
    for (Known& array : recent_)
        for (const Known& other : recent_) try_like(array, other);
    for (Known& array : recent_) {
        for (const Known& other : recent_) try_like(array, other);
        if (std::ranges::count(blocks, array.allocation, &Block::allocation) > 0) try_sides(array, sides);
        if (!std::exchange(array.is_recorded, true))
            log_->journal().describe({.allocation = array.allocation, .layout = array.layout});
    }
}

}  // namespace passlens::openacc
