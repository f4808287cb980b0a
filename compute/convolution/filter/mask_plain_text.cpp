#include "filter/mask_plain_text.hpp"

#include <map>
#include <regex>

#include "base/errors.hpp"
#include "base/look_alikes.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

namespace passlens {
namespace {

constexpr std::u32string_view raised_digits = U"⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
constexpr std::u32string_view lowered_digits = U"₀₁₂₃₄₅₆₇₈₉";
/// Tall brackets built from pieces, one on each line.
constexpr std::u32string_view bracket_pieces = U"⎛⎜⎝⎞⎟⎠⎡⎢⎣⎤⎥⎦";

std::string plain_letter(const Letter& letter, std::string_view bytes) {
    static const std::map<char32_t, std::string> others{
        {U'½', "1/2"}, {U'⅓', "1/3"}, {U'⅔', "2/3"}, {U'¼', "1/4"}, {U'¾', "3/4"}, {U'⅕', "1/5"},
        {U'⅖', "2/5"}, {U'⅗', "3/5"}, {U'⅘', "4/5"}, {U'⅙', "1/6"}, {U'⅚', "5/6"}, {U'⅐', "1/7"},
        {U'⅛', "1/8"}, {U'⅜', "3/8"}, {U'⅝', "5/8"}, {U'⅞', "7/8"}, {U'⅑', "1/9"}, {U'⅒', "1/10"},
        {U'⋮', "..."}, {U'⋯', "..."}, {U'⋱', "..."}, {U'ᵀ', "'"},   {U'┃', "|"}};
    if (letter.code < 0x80 || !letter.is_valid) return std::string(bytes);
    if (const auto found = others.find(letter.code); found != others.end()) return found->second;
    if (const auto alike = look_alike(letter.code)) return alike->plain;
    if (const size_t digit = lowered_digits.find(letter.code); digit < lowered_digits.size())
        return std::to_string(digit);
    if (bracket_pieces.find(letter.code) < bracket_pieces.size()) return " ";
    return letter.code >= U'─' && letter.code <= U'╿' ? "-" : std::string(bytes);
}

/// Takes the raised digits at the start of `text`: an exponent, or the top of a fraction.
std::string take_raised(std::string_view& text) {
    std::string digits;
    while (!text.empty()) {
        const Letter letter = first_letter(text);
        const size_t digit = raised_digits.find(letter.code);
        if (!letter.is_valid || digit > raised_digits.size()) break;
        digits += "0123456789-"[digit];
        text.remove_prefix(letter.bytes);
    }
    return digits.empty() || text.starts_with("⁄") || text.starts_with('/') ? digits : "^" + digits;
}

std::string in_ascii(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const std::string_view rest = text;
        const Letter letter = first_letter(text);
        std::string piece = letter.code < 0x80 ? "" : take_raised(text);
        const bool is_raised = !piece.empty();
        if (!is_raised) {
            piece = plain_letter(letter, text.substr(0, letter.bytes));
            text.remove_prefix(letter.bytes);
        }
        // As in "1½", or two numbers with a zero-width space between them.
        const bool starts_number =
            piece.empty() ? !text.empty() && is_digit(text[0]) : is_digit(piece[0]) && (is_raised || piece.size() > 1);
        if (starts_number && !plain.empty() && is_digit(plain.back()))
            throw InputError("In the mask, U+{:04X} at \"{}{}\" may join two numbers or part them. Type them again.",
                             static_cast<uint32_t>(letter.code), plain.back(), rest.substr(0, letter.bytes));
        plain += piece;
    }
    return plain;
}

/// Whether the start of `text` matches. Only its start is tried, as std::regex recurses for each letter.
bool starts_like(std::string_view text, const std::regex& pattern, std::cmatch& match) {
    const std::string_view start = text.substr(0, 80);
    return std::regex_search(start.data(), start.data() + start.size(), match, pattern,
                             std::regex_constants::match_continuous);
}

/// What looks like a comment at the start of `rest` may be an operator or a cell. `line` is what comes before it.
void refuse_false_comment(std::string_view line, std::string_view rest, bool is_python) {
    static const std::regex failed_cell(R"(#(N/A|NV\b|DIV/0!|[A-Z]{3,9}[!?]))");
    static const std::regex narrow_cell(R"(#{3,} *([\t,;\n]|$))");
    static const std::regex condition(R"(# *(if|ifdef|elif|else)\b *(0|1|defined|[A-Z_]+|) *(\n|$))");
    static const std::regex operation(R"((//|%)[ \t]*(\(?-?[\d.]+[ \t]*([-\n,;)\]}\d/%]|$)|\w+\.sum\())");
    static const std::regex percentage(R"(%[ \t]*([\t\n,;]|$))");
    const std::string_view before = trimmed(line);
    const bool follows_number = !before.empty() && is_digit(before.back());
    const bool follows_value = follows_number || before.ends_with(')') || before.ends_with(']');
    std::cmatch match;
    if (starts_like(rest, failed_cell, match) ||
        (!before.empty() && is_among(line.back(), "\t,;") && starts_like(rest, narrow_cell, match)))
        throw InputError("The mask has the spreadsheet error {}. Put a number in that cell.", trimmed(match.str()));
    if (before.empty() && !is_python && !rest.starts_with("# ") && starts_like(rest, condition, match))
        throw InputError("The mask has \"{}\". Paste only the part that is compiled.", trimmed(match.str()));
    if (rest[0] != '#' && follows_value &&
        (is_python || starts_like(rest, operation, match) || (follows_number && starts_like(rest, percentage, match))))
        throw InputError("\"{}\" in the mask may be a comment or arithmetic. Divide with /, and comment with #.",
                         rest.substr(0, std::min<size_t>(rest.find('\n'), 20)));
}

std::string without_comments(std::string_view text) {
    static const std::regex prompt(R"((>{1,3}|julia>|octave:\d+>|In ?\[\d+\]:=?|Out ?\[\d+\][:=]|sep=[,;\t]\n))");
    const bool is_python = text.find("np.array(") < text.size() || text.find("np.ones(") < text.size();
    const bool has_python_prompt = text.find(">>>") < text.size();
    std::string kept;
    size_t line_start = 0;
    for (size_t at = 0; at < text.size();) {
        const std::string_view rest = text.substr(at);
        const bool starts_line = at == 0 || text[at - 1] == '\n';
        const bool is_percent = rest[0] == '%' && at > 0 && (is_digit(text[at - 1]) || text[at - 1] == '\\');
        if (starts_line) line_start = kept.size();
        if (std::cmatch match; starts_line && starts_like(rest, prompt, match)) {
            at += match.length();
        } else if (starts_line && has_python_prompt && rest.starts_with("...")) {
            at += 3;
        } else if (rest.starts_with("/*") || rest.starts_with("(*") || rest.starts_with("%{\n")) {
            const std::string_view closer = rest[0] == '/' ? "*/" : rest[0] == '(' ? "*)" : "%}";
            const size_t end = text.find(closer, at + 2);
            if (end > text.size()) throw InputError("A comment in the mask lacks its closing \"{}\".", closer);
            kept += ' ';
            at = end + 2;
        } else if (rest.starts_with("//") || rest.starts_with("```") || rest[0] == '#' ||
                   (rest[0] == '%' && !is_percent)) {
            if (rest[0] != '`') refuse_false_comment(std::string_view(kept).substr(line_start), rest, is_python);
            // A line that is all comment leaves no empty line, which could part two masks.
            const bool is_whole_line = trimmed(std::string_view(kept).substr(line_start)).empty();
            at = std::min(text.find('\n', at), text.size()) + (is_whole_line ? 1 : 0);
            if (is_whole_line) kept.resize(line_start);
        } else {
            kept += text[at++];
        }
    }
    return kept;
}

/// In quotes, as in "0,25", a comma is a decimal mark. As a call's argument, '1 2; 3 4' is a table.
std::string without_quotes(const std::string& text) {
    std::string plain;
    for (size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        const char before = plain.empty() ? ' ' : plain.back();
        const bool opens = letter == '"' || (letter == '\'' && is_among(before, " \t\n(,;=["));
        const size_t close = opens ? text.find(letter, at + 1) : std::string::npos;
        if (close == std::string::npos) {
            if (letter != '`') plain += letter;
            continue;
        }
        const std::string inside = text.substr(at + 1, close - at - 1);
        const std::string number = replaced(inside, ",", ".");
        refuse_thousands(inside);
        const bool is_table = before == '(' && inside.find_first_of(" ;") < inside.size();
        plain += parse_number(number) ? number : is_table ? "[" + inside + "]" : inside;
        at = close;
    }
    return plain;
}

}  // namespace

void refuse_thousands(std::string_view number) {
    static const std::regex thousands(R"(-?[1-9]\d{0,2},\d{3})");
    if (number.size() < 9 && std::regex_match(number.begin(), number.end(), thousands))
        throw InputError("\"{}\" in the mask may be {} or {}. Write one of those.", number,
                         replaced(std::string(number), ",", ""), replaced(std::string(number), ",", "."));
}

std::string plain_mask_text(std::string_view text) {
    std::string plain = replaced(replaced(in_ascii(text), "\r\n", "\n"), "\r", "\n");
    plain = without_quotes(replaced(without_latex(without_comments(plain)), "\\\n", " "));
    // MATLAB continues a line with dots at its end. NumPy's, in double brackets, stand for missing weights.
    for (size_t at = plain.find("..."); at != std::string::npos; at = plain.find("...", at)) {
        const size_t end = plain.find_first_not_of(" \t", at + 3);
        const size_t before = at == 0 ? std::string::npos : plain.find_last_not_of(" \t", at - 1);
        if (end > plain.size() || plain[end] != '\n' || before > at || plain[before] == '\n')
            throw InputError(
                "The mask has \"...\" where weights were left out. Print it whole: in NumPy, after "
                "np.set_printoptions(threshold=sys.maxsize).");
        std::fill_n(&plain[at], end + 1 - at, ' ');
    }
    return plain;
}

}  // namespace passlens
