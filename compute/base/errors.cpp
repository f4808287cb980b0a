#include "base/errors.hpp"

#include <new>

#include "base/utf8.hpp"

namespace passlens {

std::string message_of(const std::exception& error) {
    if (dynamic_cast<const std::bad_alloc*>(&error))
        return "Out of memory. Close other programs, or use a smaller image.";
    return readable_text(error.what());
}

}  // namespace passlens
