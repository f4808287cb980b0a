#pragma once

#include "recording/allocation.hpp"

namespace passlens {

/// One call's worth of a copy to or from an OpenCL image object, in pixels, rows and layers.
struct ImageCopy {
    std::array<size_t, 3> origin{}, region{};
    size_t first_row = 0;  ///< Within the whole copy.
};

/// The rows of a copy run on through an image's layers, so one that starts or ends within a layer takes several calls.
/// `origin` and `region` count bytes and rows.
std::vector<ImageCopy> image_copies(const Allocation& image, std::array<size_t, 2> origin,
                                    std::array<size_t, 2> region);

}  // namespace passlens
