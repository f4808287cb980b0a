#pragma once

#include "exports/exports.hpp"

// The part of an export that depends on the filter. Only numbers and our own words go into it.
namespace passlens {

/// stages.hpp, for the targets in C++.
std::string stages_header(const ExportedFilter& filter, ExportTarget target);

std::string python_module(const ExportedFilter& filter);

}  // namespace passlens
