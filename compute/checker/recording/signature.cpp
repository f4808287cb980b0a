#include "recording/signature.hpp"

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "system/file_io.hpp"

namespace passlens {
namespace {

constexpr size_t max_listed_errors = 10;

std::string error_report(const Source& source, const Inspection& inspection) {
    std::string text = fmt::format("{} does not compile.", fs::path(source.path).filename().string());
    size_t listed = 0;
    for (const Diagnostic& found : inspection.diagnostics) {
        if (!found.is_error || ++listed > max_listed_errors) continue;
        const std::string place = found.line > 0 ? fmt::format("{}:{}:{}: ", found.file, found.line, found.column) : "";
        text += fmt::format("\n{}error: {}", place, found.message);
        if (const std::string quote = quoted_line(source, found.file, found.line); !quote.empty()) text += "\n" + quote;
    }
    for (const std::string& macro : inspection.missing_macros())
        text += fmt::format("\nThe macro {0} is missing. Define it in the options, as -D{0}=VALUE.", macro);
    return text;
}

}  // namespace

const Signature& Inspection::kernel(std::string_view name) const {
    if (name.empty() && kernels.size() == 1) return kernels[0];
    if (const auto found = std::ranges::find(kernels, name, &Signature::name); found != kernels.end()) return *found;
    if (kernels.empty())
        throw InputError(
            "The file has no kernel. Mark one with \"kernel\" or \"__global__\"; name a template as in \"blur<3>\".");
    std::vector<std::string> names;
    for (const Signature& known : kernels) names.push_back(known.name);
    if (name.empty())
        throw InputError("The file has several kernels. Choose one with --entry: {}.", fmt::join(names, ", "));
    throw InputError("The file has no kernel \"{}\". It has: {}.", name, fmt::join(names, ", "));
}

std::vector<std::string> Inspection::missing_macros() const {
    std::vector<std::string> names;
    for (const Diagnostic& found : diagnostics) {
        const std::string& name = found.undeclared;
        const bool capitals = !name.empty() && std::ranges::none_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
        if (capitals && std::ranges::count(names, name) == 0) names.push_back(name);
    }
    return names;
}

CompileError::CompileError(const Source& source, const Inspection& inspection)
    : InputError("{}", error_report(source, inspection)), diagnostics_(inspection.diagnostics) {}

}  // namespace passlens
