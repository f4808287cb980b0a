#include "base/errors.hpp"

#include <new>

#include <opencv2/core.hpp>

#include "base/utf8.hpp"

namespace passlens {

std::string message_of(const std::exception& error) {
    const auto* opencv = dynamic_cast<const cv::Exception*>(&error);
    if (dynamic_cast<const std::bad_alloc*>(&error) || (opencv && opencv->code == cv::Error::StsNoMem))
        return "Out of memory. Close other programs, or use a smaller image.";
    return readable_text(error.what());
}

}  // namespace passlens
