#include "recording/compile_failure.hpp"

namespace passlens {
namespace {

/// How the names of extensions' functions begin, where the replay's compiler may not know them.
constexpr std::string_view extension_prefixes[] = {
    "intel_",     "amd_", "arm_", "qcom_", "img_", "__builtin_amdgcn_", "__builtin_IB_", "async_work_group_copy_",
    "clock_read_"};

bool is_of_an_extension(const Diagnostic& error) {
    return std::ranges::any_of(extension_prefixes,
                               [&](std::string_view prefix) { return error.undeclared.starts_with(prefix); });
}

}  // namespace

void require_compiled(const Source& source, const Inspection& inspection) {
    if (inspection.compiled()) return;
    const auto lacked = std::ranges::find_if(inspection.diagnostics, is_of_an_extension);
    if (source.is_cuda() || lacked == inspection.diagnostics.end()) throw CompileError(source, inspection);
    throw Incomplete("The replay does not support {} ({}:{}).", lacked->undeclared, lacked->file, lacked->line);
}

}  // namespace passlens
