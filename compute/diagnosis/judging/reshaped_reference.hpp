#pragma once

#include "judging/kernel_job.hpp"

namespace passlens {

/// The reference of a kernel whose result is not shaped like the image: what its `reference` key says to make of the
/// stages' result. Throws InputError if that is nothing known.
cv::Mat reshaped_reference(const KernelJob& kernel, const Control& control);

}  // namespace passlens
