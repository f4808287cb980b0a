#pragma once

#include "base/errors.hpp"
#include "images/picture.hpp"

// What the readers of image formats share. They throw an InputError that gives only the reason, and read_image names
// the file.
namespace passlens {

class DamagedImage : public InputError {
public:
    explicit DamagedImage(std::string_view detail)
        : InputError("it is damaged or of a kind that cannot be read ({})", detail) {}
};

void check_page(int page, int pages);

/// Checks the limits before it takes any memory.
cv::Mat new_image(int64_t width, int64_t height, int channels, int depth);

/// Divides premultiplied colours by their alpha, where that is not 0.
void straighten_alpha(cv::Mat& pixels);

}  // namespace passlens
