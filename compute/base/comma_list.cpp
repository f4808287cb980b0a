#include "base/comma_list.hpp"

#include "base/text.hpp"

namespace passlens {

std::vector<std::string> split_list(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
    std::vector<std::string> parts(text.empty() ? 0 : 1);
    for (int depth = 0; const char letter : text) {
        depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
        if (letter == ',' && depth == 0)
            parts.emplace_back();
        else
            parts.back() += letter;
    }
    for (std::string& part : parts) part = trimmed(part);
    return parts;
}

}  // namespace passlens
