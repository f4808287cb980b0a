#include "projects/waiver.hpp"

#include <charconv>

#include "base/errors.hpp"

namespace passlens {

Place parse_waiver(std::string_view text) {
    const size_t colon = text.rfind(':');
    const std::string number(trimmed(text.substr(colon + 1)));
    Place waiver{colon == std::string_view::npos ? "" : std::string(trimmed(text.substr(0, colon)))};
    const auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), waiver.line);
    if (error != std::errc() || end != number.data() + number.size() || waiver.line < 1)
        throw InputError("\"{}\" names no line to waive. Write 17 for a line of the kernel's file, or \"lib.h:17\".",
                         text);
    return waiver;
}

std::string waiver_text(const Place& waiver) {
    return waiver.file.empty() ? std::to_string(waiver.line) : fmt::format("{}:{}", waiver.file, waiver.line);
}

}  // namespace passlens
