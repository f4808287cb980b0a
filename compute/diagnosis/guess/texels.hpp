#pragma once

#include "recording/signature.hpp"

namespace passlens {

/// Which of OpenCL's functions read or write an image: read_imagef and read_imageh, read_imageui, or read_imagei.
enum class Texels : uint8_t { reals, unsigned_integers, signed_integers };

/// By the kernel's text. `input` is the image that holds the picture, if there is one.
Texels guess_texels(const Source& source, const Signature& kernel, const Parameter& image, const Parameter* input);

}  // namespace passlens
