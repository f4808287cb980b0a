#pragma once

#include "exports/exported_filter.hpp"
#include "system/file_io.hpp"

namespace passlens {

enum class ExportTarget { opencl, cuda, openacc, opencv, numpy };

template <>
struct Names<ExportTarget> {
    static constexpr std::string_view what = "export target";
    static constexpr std::string_view words[] = {"opencl", "cuda", "openacc", "opencv", "numpy"};
};

struct ExportedFile {
    std::string name, text;
};

/// A standalone CMake project, or one Python file. The kernels that the stages use come first.
std::vector<ExportedFile> exported_files(const ExportedFilter& filter, ExportTarget target);

/// For each stage that makes a pass, a sentence on the kind of kernel that it gets, and why.
std::vector<std::string> export_reasons(const ExportedFilter& filter, ExportTarget target);

/// The command that runs an export, in its folder.
std::string_view export_usage(ExportTarget target);

/// Replaces an earlier export in the folder, but none that was edited, and no other file.
void export_project(const ExportedFilter& filter, ExportTarget target, const fs::path& folder);

}  // namespace passlens
