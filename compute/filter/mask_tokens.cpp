#include "filter/mask_tokens.hpp"

#include <charconv>
#include <cmath>
#include <sstream>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace passlens {
namespace {

constexpr size_t max_tokens = 1 << 20;

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool is_word_letter(char letter) {
    return is_digit(letter) || letter == '_' || ((letter | 32) >= 'a' && (letter | 32) <= 'z') || (letter & 0x80) != 0;
}

std::string without_comments(std::string_view text) {
    std::string kept;
    for (size_t at = 0; at < text.size();) {
        const std::string_view rest = text.substr(at);
        const bool percent = rest[0] == '%' && at > 0 && is_digit(text[at - 1]);
        for (const char* cell : {"#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"})
            if (rest[0] == '#' && rest.starts_with(cell))
                throw InputError("The mask has the spreadsheet error {}. Put a number in that cell.", cell);
        if (rest.starts_with("/*"))
            at = std::min(text.find("*/", at + 2), text.size()) + 2;
        else if (rest.starts_with("//") || rest.starts_with("```") || rest[0] == '#' || (rest[0] == '%' && !percent))
            at = std::min(text.find('\n', at), text.size());
        else
            kept += text[at++];
    }
    return kept;
}

std::string without_latex(std::string text) {
    if (text.find("\\begin") == std::string::npos && text.find("\\frac") == std::string::npos) return text;
    text = replaced(replaced(replaced(std::move(text), "\n", " "), "\\dfrac", "\\frac"), "\\tfrac", "\\frac");
    std::string plain;
    for (size_t at = 0; at < text.size();) {
        const std::string_view rest = std::string_view(text).substr(at);
        const auto argument = [&] {
            const size_t open = std::min(text.find('{', at), text.size() - 1);
            at = std::min(text.find('}', open), text.size()) + 1;
            return text.substr(open + 1, at - open - 2);
        };
        if (rest.starts_with("\\frac")) {
            plain += "(" + argument();
            plain += "/" + argument() + ")";
        } else if (rest.starts_with("\\begin") || rest.starts_with("\\end")) {
            if (argument() == "array" && rest[1] == 'b') argument();
            plain += rest[1] == 'b' ? " [" : "]";
        } else {
            plain += text[at++];
        }
    }
    for (const auto& [from, to] : {std::pair{"\\\\", ";"},
                                   {"\\left[", ""},
                                   {"\\right]", ""},
                                   {"\\left(", ""},
                                   {"\\right)", ""},
                                   {"\\[", ""},
                                   {"\\]", ""},
                                   {"\\cdot", "*"},
                                   {"\\times", "*"},
                                   {"\\,", " "},
                                   {"&", ","},
                                   {"$", ""}})
        plain = replaced(std::move(plain), from, to);
    return plain;
}

/// Whether semicolons or tabs part the cells of every line of numbers, so that a comma can only be a decimal mark.
bool is_sheet(const std::string& text) {
    if (text.find_first_of("[{") != std::string::npos) return false;
    std::istringstream lines(text);
    int rows = 0;
    bool semicolons = true;
    bool tabs = true;
    for (std::string line; std::getline(lines, line);) {
        const std::string_view cells = trimmed(line);
        if (cells.empty() || (is_word_letter(cells[0]) && !is_digit(cells[0])) || std::ranges::none_of(cells, is_digit))
            continue;
        const bool plain = cells.find_first_of(" (") == std::string::npos || cells.find("; ") != std::string::npos;
        semicolons = semicolons && plain && cells.find(';') < cells.size() - 1 &&
                     replaced(std::string(cells), "; ", "").find(' ') == std::string::npos;
        tabs = tabs && plain && cells.find('\t') != std::string::npos && cells.find(",\t") == std::string::npos &&
               cells.find(';') == std::string::npos;
        ++rows;
    }
    return rows > 0 && (tabs || (semicolons && rows > 1));
}

/// In quotes, as in "0,25", a comma is a decimal mark.
std::string without_quotes(const std::string& text) {
    std::string plain;
    for (size_t at = 0; at < text.size(); ++at) {
        const size_t close = text[at] == '"' ? text.find('"', at + 1) : std::string::npos;
        const std::string number = close - at < 40 ? replaced(text.substr(at + 1, close - at - 1), ",", ".") : "";
        if (close != std::string::npos && parse_number(number)) {
            plain += number;
            at = close;
        } else if (text[at] != '"') {
            plain += text[at];
        }
    }
    return plain;
}

}  // namespace

std::string plain_mask_text(std::string_view text, std::vector<std::string>& notes) {
    std::string plain(text);
    for (const auto& [from, to] : {std::pair{"\r\n", "\n"},
                                   {"\r", "\n"},
                                   {"\uFEFF", ""},
                                   {"\u2212", "-"},
                                   {"\u2013", "-"},
                                   {"\u00A0", " "},
                                   {"\u202F", " "},
                                   {"\u00D7", "*"},
                                   {"\u00B7", "*"},
                                   {"\u2026", "..."},
                                   {"\u201C", "\""},
                                   {"\u201D", "\""},
                                   {"|", " "}})
        plain = replaced(std::move(plain), from, to);
    // The full-width forms of East Asian keyboards, from the space to the semicolon. They would pass for a title.
    plain = replaced(std::move(plain), "\u3000", " ");
    for (char letter = '!'; letter <= ';' && plain.find("\xEF\xBC") != std::string::npos; ++letter)
        plain = replaced(std::move(plain), std::string("\xEF\xBC") + static_cast<char>(letter + 0x60), {&letter, 1});
    plain = without_quotes(without_latex(without_comments(plain)));
    // MATLAB continues a line with dots at its end. NumPy's, in double brackets, stand for missing weights.
    if (plain.find("[[") == std::string::npos) plain = replaced(std::move(plain), "...\n", " ");
    if (plain.find("...") != std::string::npos)
        throw InputError(
            "The mask has \"...\" where weights were left out. Print it whole: "
            "np.set_printoptions(threshold=sys.maxsize).");
    if (!is_sheet(plain)) return plain;
    if (plain.find(',') != std::string::npos) notes.emplace_back("commas are decimal marks");
    return replaced(replaced(replaced(std::move(plain), ",", "."), ";", ","), "\t", ",");
}

std::vector<MaskToken> mask_tokens(std::string_view plain) {
    std::vector<MaskToken> tokens;
    for (size_t at = 0; at < plain.size();) {
        const size_t start = std::min(plain.find_first_not_of(" \t", at), plain.size());
        if (start == plain.size()) break;
        const std::string_view rest = plain.substr(start);
        MaskToken token{.kind = rest[0] == '\n' ? MaskToken::line_end : MaskToken::symbol, .spaced = start > at};
        size_t length =
            rest.starts_with("::") || rest.starts_with("<<") || rest.starts_with(".*") || rest.starts_with("./") ? 2
                                                                                                                 : 1;
        if (is_digit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && is_digit(rest[1]))) {
            const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), token.value);
            const size_t digits = end - rest.data();
            for (length = digits; length < rest.size() &&
                                  (is_word_letter(rest[length]) || rest[length] == '%' ||
                                   (rest[length] == '.' && length + 1 < rest.size() && is_digit(rest[length + 1])));)
                ++length;
            const std::string suffix = lower_case(rest.substr(digits, length - digits));
            token.kind = error == std::errc() && (suffix.empty() || suffix == "f" || suffix == "%") ? MaskToken::number
                                                                                                    : MaskToken::word;
            if (suffix == "%") token.value /= 100;
        } else if (is_word_letter(rest[0])) {
            token.kind = MaskToken::word;
            length = std::ranges::find_if_not(rest, is_word_letter) - rest.begin();
        }
        token.text =
            rest.substr(0, length).substr(length == 2 && rest[0] == '.' && token.kind == MaskToken::symbol ? 1 : 0);
        tokens.push_back(std::move(token));
        if (tokens.size() > max_tokens) throw InputError("The text is too long for a mask of up to 255x255.");
        at = start + length;
    }
    tokens.emplace_back();
    return tokens;
}

}  // namespace passlens
