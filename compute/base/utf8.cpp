#include "base/utf8.hpp"

#include <array>
#include <locale>

namespace passlens {
namespace {

/// The byte is added to it.
constexpr char32_t stand_in_base = 0x10FE00;

const auto& utf8_codec() {
    static const auto& codec = std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
    return codec;
}

bool is_stand_in(char32_t code) {
    return code >= stand_in_base + 0x80 && code <= stand_in_base + 0xFF;
}

/// A text editor takes these for its own structure, or drops them.
bool is_editors_mark(char32_t code) {
    return code == 0x2028 || code == 0x2029 || code == 0xFDD0 || code == 0xFDD1 || code == 0xFEFF;
}

}  // namespace

Letter first_letter(std::string_view text) {
    const auto byte = static_cast<unsigned char>(text[0]);
    if (byte < 0x80) return {byte};
    std::array<char8_t, 4> bytes{};
    std::ranges::copy(text.substr(0, bytes.size()), bytes.begin());
    std::mbstate_t state{};
    const char8_t* read = nullptr;
    char32_t code = 0;
    char32_t* written = nullptr;
    utf8_codec().in(state, bytes.data(), bytes.data() + bytes.size(), read, &code, &code + 1, written);
    if (written == &code || (code >= 0xD800 && code <= 0xDFFF)) return {byte, 1, false};
    return {code, static_cast<size_t>(read - bytes.data())};
}

std::string utf8_of(char32_t code) {
    std::array<char8_t, 4> bytes{};
    std::mbstate_t state{};
    const char32_t* read = nullptr;
    char8_t* written = nullptr;
    utf8_codec().out(state, &code, &code + 1, read, bytes.data(), bytes.data() + bytes.size(), written);
    return {bytes.data(), written};
}

size_t utf8_length(std::string_view text) {
    size_t at = 0;
    while (at < text.size()) {
        const Letter letter = first_letter(text.substr(at));
        if (!letter.is_valid) break;
        at += letter.bytes;
    }
    return at;
}

std::string readable_text(std::string_view bytes) {
    std::string text;
    for (size_t valid = 0; (valid = utf8_length(bytes)) < bytes.size(); bytes.remove_prefix(valid + 1))
        text.append(bytes.substr(0, valid)).append("\uFFFD");
    return text.append(bytes);
}

std::string with_stand_ins(std::string_view bytes) {
    std::string text;
    while (!bytes.empty()) {
        const Letter letter = first_letter(bytes);
        const bool survives = letter.is_valid && !is_stand_in(letter.code) && !is_editors_mark(letter.code);
        for (const char byte : bytes.substr(0, letter.bytes))
            text += survives ? std::string(1, byte) : utf8_of(stand_in_base + static_cast<unsigned char>(byte));
        bytes.remove_prefix(letter.bytes);
    }
    return text;
}

std::string original_bytes(std::string_view text) {
    std::string bytes;
    while (!text.empty()) {
        const Letter letter = first_letter(text);
        if (is_stand_in(letter.code))
            bytes += static_cast<char>(letter.code - stand_in_base);
        else
            bytes += text.substr(0, letter.bytes);
        text.remove_prefix(letter.bytes);
    }
    return bytes;
}

}  // namespace passlens
