#pragma once

#include "runs/examined_run.hpp"

namespace passlens {

/// One HTML page that needs no other file: the findings, the commands, buffers with their marks, and the kernels.
/// Where a picture cannot be made, the page says why.
std::string run_report_page(const ExaminedRun& run, const Control& control);

}  // namespace passlens
