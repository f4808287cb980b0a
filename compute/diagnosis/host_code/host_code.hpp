#pragma once

#include "launch/job.hpp"
#include "projects/kernel_spec.hpp"

namespace passlens {

/// The job's buffers, transfers and launches as a C++ function on OpenCL-CLHPP, or on CUDA's runtime for a CUDA
/// kernel. Numbers are worked out for this image, with their formulas in comments. It is called `run`, and takes
/// a pointer for each buffer that is filled, in order, and one for the result.
std::string host_code(const Job& job, const KernelSpec& spec, const Inspection& kernels);

}  // namespace passlens
