#include "filter/mask_tokens.hpp"

#include <charconv>
#include <set>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "filter/mask_calls.hpp"
#include "filter/mask_plain_text.hpp"

namespace passlens {
namespace {

constexpr size_t max_tokens = 1 << 20;
constexpr size_t max_declaration_tokens = 64;
constexpr std::string_view root_sign = "√";

/// Those of several letters, and how the grammar knows them.
constexpr std::pair<std::string_view, std::string_view> long_symbols[] = {
    {"::", "::"}, {"<<", "<<"}, {".*", "*"}, {"./", "/"},  {"**", "^"},  {".^", "^"},
    {".'", "'"},  {"<-", "="},  {":=", "="}, {"/=", "/="}, {"*=", "*="}, {root_sign, root_sign}};

bool is_word_letter(char letter) {
    return is_digit(letter) || letter == '_' || is_ascii_letter(letter) || (letter & 0x80) != 0;
}

/// A word if letters cling to it.
MaskToken number_at(std::string_view rest) {
    double value = 0;
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), value);
    const size_t digits = end - rest.data();
    size_t length = digits;
    while (length < rest.size() && (is_word_letter(rest[length]) || rest[length] == '%' ||
                                    (rest[length] == '.' && length + 1 < rest.size() && is_digit(rest[length + 1]))))
        ++length;
    const std::string suffix = lower_case(rest.substr(digits, length - digits));
    const bool is_number = error == std::errc() && (suffix.empty() || suffix == "f" || suffix == "d" ||
                                                    suffix == "f0" || suffix == "f32" || suffix == "%");
    return {is_number ? MaskToken::number : MaskToken::word, std::string(rest.substr(0, length)),
            suffix == "%" ? value / 100 : value};
}

/// Takes it from the start of `rest`.
MaskToken take_token(std::string_view& rest) {
    for (const auto& [written, known] : long_symbols)
        if (rest.starts_with(written)) {
            rest.remove_prefix(written.size());
            return {MaskToken::symbol, std::string(known)};
        }
    MaskToken token{rest[0] == '\n' ? MaskToken::line_end : MaskToken::symbol, {rest[0]}};
    if (is_digit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && is_digit(rest[1])))
        token = number_at(rest);
    else if (is_word_letter(rest[0]))
        token = {MaskToken::word, {rest.begin(), std::ranges::find_if_not(rest, is_word_letter)}};
    if (const size_t valid = utf8_length(token.text); valid < token.text.size())
        throw InputError("The mask has the byte 0x{:02X}, which is not UTF-8. Save it as UTF-8.",
                         static_cast<unsigned char>(token.text[valid]));
    rest.remove_prefix(token.text.size());
    return token;
}

}  // namespace

std::vector<MaskToken> mask_tokens(std::string_view plain) {
    std::vector<MaskToken> tokens;
    for (size_t blanks = 0; (blanks = plain.find_first_not_of(" \t")) != std::string_view::npos;) {
        plain.remove_prefix(blanks);
        tokens.push_back(take_token(plain));
        tokens.back().spaced = blanks > 0;
        if (tokens.size() > max_tokens) throw InputError("The text is too long for a mask of up to 255x255.");
    }
    tokens.emplace_back();
    return tokens;
}

Language language_of(const std::vector<MaskToken>& tokens) {
    static const std::set<std::string_view> modules{"np", "numpy", "torch", "tf", "jnp", "cp", "cupy", "sympy"};
    static const std::set<std::string_view> printed{"array", "tensor", "asarray"};
    static const std::set<std::string_view> c_words{"Mat", "Mat_", "mat2", "mat3", "mat4", "float3x3"};
    Language language = Language::other;
    for (size_t at = 0; at + 1 < tokens.size(); ++at) {
        const MaskToken& token = tokens[at];
        const MaskToken& after = tokens[at + 1];
        if (token.kind == MaskToken::number && is_among(token.text.back(), "fF")) language = Language::c;
        if (token.kind != MaskToken::word) continue;
        if ((modules.contains(token.text) && after.is(".")) || (printed.contains(token.text) && after.is("(")) ||
            token.text == "import")
            return Language::python;
        if (c_words.contains(token.text) || (is_number_type(token.text) && !after.is("(")) || after.is("<<"))
            language = Language::c;
    }
    return language;
}

size_t end_of_declaration(const std::vector<MaskToken>& tokens, size_t first) {
    if (tokens[first].kind != MaskToken::word) return first;
    int depth = 0;
    for (size_t at = first + 1; at < first + max_declaration_tokens; ++at) {
        const MaskToken& token = tokens[at];
        if (token.kind == MaskToken::end || token.kind == MaskToken::line_end || token.is("(")) break;
        if (depth == 0 && (token.is("=") || token.is("<<") || token.is("/=") || token.is("*="))) return at + 1;
        if (token.is("{")) return tokens[first].text == "new" ? first : at;
        depth += token.is("[") || token.is("<") ? 1 : token.is("]") || token.is(">") ? -1 : 0;
        const bool belongs = token.kind == MaskToken::word || token.is("::") || is_among(token.text[0], "]>*&:.");
        if (depth <= 0 && !belongs) break;
    }
    return first;
}

}  // namespace passlens
