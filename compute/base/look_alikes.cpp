#include "base/look_alikes.hpp"

#include <string_view>

namespace passlens {
namespace {

struct LookAlikeKind {
    std::u32string_view codes;
    std::string_view name, plain;
};

constexpr LookAlikeKind look_alike_kinds[] = {
    {U"\u00A0\u2007\u202F", "a non-breaking space", " "},
    {U"\u3000", "a full-width space", " "},
    {U"\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200A\u205F", "a typographic space", " "},
    {U"\x85\u2028\u2029", "a word processor's line break", "\n"},
    {U"\u200B\u2060\u180E", "a zero-width space", ""},
    {U"\u200C\u200D\u2061\u2062\u2063\u2064\uFE0E\uFE0F", "an invisible joiner", ""},
    {U"\uFEFF", "a byte-order mark", ""},
    {U"\u00AD", "a soft hyphen", ""},
    {U"\u200E\u200F\u202A\u202B\u202C\u202D\u202E\u2066\u2067\u2068\u2069", "an invisible mark of direction", ""},
    {U"\u2212\uFE63\u207B", "a typographic minus sign", "-"},
    {U"\u2010\u2011\u2012\u2013\u2014\u2015", "a dash", "-"},
    {U"\u00D7\u00B7\u2217\u2219\u22C5\u2715", "a multiplication sign", "*"},
    {U"\u00F7\u2044\u2215", "a division sign", "/"},
    {U"\u201C\u201D\u201E\u2033", "a curly quote", "\""},
    {U"\u2018\u2019\u2032", "a curly apostrophe", "'"},
    {U"\u2026", "an ellipsis", "..."},
    {U"\u2264", "a less-or-equal sign", "<="},
    {U"\u2265", "a greater-or-equal sign", ">="},
    {U"\u2260", "a not-equal sign", "!="},
    {U"\u02C6", "a circumflex accent", "^"},
    {U"\u02DC\u223C", "a typographic tilde", "~"},
    {U"\u2223\u2502", "a typographic bar", "|"},
    {U"\u037E", "a Greek question mark", ";"},
    {U"\u3001", "an ideographic comma", ","}};

}  // namespace

std::optional<LookAlike> look_alike(char32_t code) {
    if (code >= 0xFF01 && code <= 0xFF5E) return LookAlike{"a full-width form", {static_cast<char>(code - 0xFEE0)}};
    for (const LookAlikeKind& kind : look_alike_kinds)
        if (kind.codes.find(code) != std::u32string_view::npos)
            return LookAlike{std::string(kind.name), std::string(kind.plain)};
    return std::nullopt;
}

}  // namespace passlens
