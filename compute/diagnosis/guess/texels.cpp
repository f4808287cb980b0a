#include "guess/texels.hpp"

#include <regex>

namespace passlens {
namespace {

/// The text from the kernel's line on, and then what stands before it, where its helpers are.
std::string kernel_first(const std::string& text, int line) {
    size_t start = 0;
    for (int passed = 1; passed < line && start != std::string::npos; ++passed) start = text.find('\n', start + 1);
    return start >= text.size() ? text : text.substr(start) + "\n" + text.substr(0, start);
}

/// By the first call that names the image, or else by the first that goes the same way.
Texels first_use(const std::string& text, const Parameter& image) {
    const auto* verb = image.is_const ? "read" : image.read ? "(?:read|write)" : "write";
    for (const std::string& argument : {R"(\s{0,40}\(\s{0,80})" + image.name + "\\b", std::string()})
        if (std::smatch call;
            std::regex_search(text, call, std::regex(fmt::format(R"({}_image(f|h|i|ui)\b{})", verb, argument))))
            return call[1] == "ui"  ? Texels::unsigned_integers
                   : call[1] == "i" ? Texels::signed_integers
                                    : Texels::reals;
    return Texels::reals;
}

}  // namespace

Texels guess_texels(const Source& source, const Signature& kernel, const Parameter& image, const Parameter* input) {
    const std::string text = kernel_first(source.text, kernel.line);
    const Texels own = first_use(text, image);
    if (own != Texels::reals || image.is_const || !input || input->kind != ParameterKind::image) return own;
    // Whole pixel values that are never scaled down to 1 are meant for an image like the input.
    return std::regex_search(text, std::regex(R"(\b(255|256|65535|0\.0039))")) ? own : first_use(text, *input);
}

}  // namespace passlens
