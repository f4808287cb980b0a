#include "launch/signature.hpp"

#include <sstream>

#include "base/file_io.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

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

/// A built-in strategy's source is several files, each after a #line of its own.
std::string text_of_file(const Source& source, const std::string& file) {
    const std::string marker = fmt::format("#line 1 \"{}\"\n", file);
    if (const size_t start = source.text.find(marker); start != std::string::npos)
        return source.text.substr(start + marker.size());
    if (file == source.path) return source.text;
    std::error_code unreadable;
    return fs::is_regular_file(file, unreadable) ? read_file(file, "header", size_t{64} << 20) : "";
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
    constexpr std::string_view start = "use of undeclared identifier '";
    std::vector<std::string> names;
    for (const Diagnostic& found : diagnostics) {
        const std::string& message = found.message;
        if (!message.starts_with(start) && !message.starts_with("unknown type name '")) continue;
        const size_t first = message.find('\'') + 1;
        const std::string name = message.substr(first, message.find('\'', first) - first);
        const bool capitals = std::ranges::none_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
        if (capitals && std::ranges::count(names, name) == 0) names.push_back(name);
    }
    return names;
}

CompileError::CompileError(const Source& source, const Inspection& inspection)
    : InputError("{}", error_report(source, inspection)), diagnostics_(inspection.diagnostics) {}

std::string quoted_line(const Source& source, const std::string& file, int line) {
    if (line < 1) return {};
    std::istringstream lines(text_of_file(source, file));
    std::string text;
    for (int number = 0; number < line; ++number)
        if (!std::getline(lines, text)) return {};
    std::ranges::replace_if(
        text, [](unsigned char c) { return c < ' '; }, ' ');  // No escape reaches a terminal.
    return fmt::format("{:5} | {}", line, readable_text(trimmed(text).substr(0, 200)));
}

}  // namespace passlens
