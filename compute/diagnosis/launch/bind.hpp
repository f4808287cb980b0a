#pragma once

#include "launch/formula.hpp"
#include "launch/job.hpp"

namespace passlens {

/// The text with its build options worked out. Only OpenCL's own options are allowed.
Source source_of(const KernelSpec& spec, std::string text, const Formulas& formulas);

/// Works out every buffer and launch, exactly as written. `kernels` must have the launches' kernels analysed.
/// Throws InputError naming the buffer, launch or argument.
Job bind_job(const KernelSpec& spec, Source source, const Inspection& kernels, const cv::Mat& image,
             const std::vector<Stage>& stages);

/// The formulas of a bound job, which also know each buffer's pitch.
Formulas formulas_of(const Job& job, Shape image, const std::vector<Stage>& stages);

/// Whether the launches change with the number of passes.
bool depends_on_passes(const KernelSpec& spec);

}  // namespace passlens
