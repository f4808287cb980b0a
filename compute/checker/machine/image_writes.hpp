#pragma once

#include <array>
#include <cstdint>
#include <map>

namespace passlens {

/// One group's writes to read-write images. Each shows only once its writer has passed a fence on images.
class ImageWrites {
public:
    /// An image's handle, and a place in it.
    using Texel = std::pair<uint64_t, std::array<int, 3>>;

    void add(const Texel& texel, uint32_t item) { writes_[texel] = {item, fences_[item]}; }
    void fence(uint32_t item) { ++fences_[item]; }
    bool is_unfenced(const Texel& texel) const {
        const auto write = writes_.find(texel);
        return write != writes_.end() && write->second.fences == fences_.at(write->second.item);
    }

private:
    struct Write {
        uint32_t item = 0;
        uint64_t fences = 0;  ///< How many the item had passed.
    };

    std::map<Texel, Write> writes_;
    std::map<uint32_t, uint64_t> fences_;
};

}  // namespace passlens
