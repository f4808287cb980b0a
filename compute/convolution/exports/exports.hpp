#pragma once

#include <map>

#include "exports/exported_filter.hpp"
#include "system/file_io.hpp"

namespace passlens {

enum class ExportTarget { opencl, cuda, openacc, opencv };

template <>
struct Names<ExportTarget> {
    static constexpr std::string_view what = "export target";
    static constexpr std::string_view words[] = {"opencl", "cuda", "openacc", "opencv"};
};

/// A standalone CMake project, by file name, whose program is run as `filter IN OUT`.
std::map<std::string, std::string> exported_files(const ExportedFilter& filter, ExportTarget target);

/// Replaces an earlier export in the folder, but none that was edited, and no other file.
void export_project(const ExportedFilter& filter, ExportTarget target, const fs::path& folder);

}  // namespace passlens
