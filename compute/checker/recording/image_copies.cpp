#include "recording/image_copies.hpp"

namespace passlens {

std::vector<ImageCopy> image_copies(const Allocation& image, std::array<size_t, 2> origin,
                                    std::array<size_t, 2> region) {
    const size_t pixel = image.layout.pixel_bytes();
    // An array of lines counts its layers in y.
    const size_t layer_rows = image.layout.height / (image.image == ImageKind::line_array ? 1 : image.layers);
    std::vector<ImageCopy> parts;
    for (size_t row = 0; row < region[1];) {
        const size_t y = origin[1] + row;
        const size_t left = region[1] - row;
        const size_t rows = std::min(left, layer_rows - y % layer_rows);
        const size_t layers = rows == layer_rows ? left / layer_rows : 1;
        parts.push_back({{origin[0] / pixel, y % layer_rows, y / layer_rows}, {region[0] / pixel, rows, layers}, row});
        row += rows * layers;
    }
    return parts;
}

}  // namespace passlens
