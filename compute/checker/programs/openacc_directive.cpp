#include "programs/openacc_directive.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace passlens {
namespace {

/// Joins continued lines, and returns how much of the text they take.
size_t take_logical_line(std::string_view text, std::string& line) {
    size_t at = 0;
    for (; at < text.size() && text[at] != '\n'; ++at)
        if (text.substr(at).starts_with("\\\n") || text.substr(at).starts_with("\\\r\n"))
            at = text.find('\n', at);
        else
            line += text[at];
    return at;
}

}  // namespace

std::optional<DirectiveText> DirectiveText::at_start_of(std::string_view text) {
    std::string line;
    DirectiveText directive{.length = take_logical_line(text, line)};
    if (!trimmed(line).starts_with('#')) return std::nullopt;
    std::vector<Word>& words = directive.words;
    int depth = 0;
    for (bool is_in_name = false; const char letter : line.substr(0, std::min(line.find("//"), line.find("/*")))) {
        const bool is_of_name = depth == 0 && (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_');
        if (!std::exchange(is_in_name, is_of_name) && is_of_name) words.emplace_back();
        depth -= letter == ')' ? 1 : 0;
        if (is_of_name) words.back().name += letter;
        if (depth > 0 && !words.empty()) words.back().arguments += letter;
        depth += letter == '(' ? 1 : 0;
    }
    if (words.size() < 3 || words[0].name != "pragma" || words[1].name != "acc") return std::nullopt;
    words.erase(words.begin(), words.begin() + 2);
    return directive;
}

const DirectiveText::Word* DirectiveText::find(std::string_view name) const {
    const auto word = std::ranges::find(words, name, &Word::name);
    return word == words.end() ? nullptr : &*word;
}

}  // namespace passlens
