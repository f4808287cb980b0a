#include "recording/stray_letters.hpp"

#include "base/look_alikes.hpp"
#include "base/utf8.hpp"

namespace passlens {
namespace {

constexpr size_t max_stray_letters = 5;

/// Walks through source as the compiler does.
class StraySearch {
public:
    StraySearch(const std::string& file, std::string_view text, bool has_failed)
        : file_(&file), text_(text), has_failed_(has_failed), is_utf8_(utf8_length(text) == text.size()) {}

    std::vector<Diagnostic> found() {
        at_ = text_.starts_with("\xEF\xBB\xBF") ? 3 : 0;
        while (at_ < text_.size()) {
            const std::string_view rest = text_.substr(at_);
            const bool parts_digits =
                rest[0] == '\'' && at_ > 0 && std::isdigit(static_cast<unsigned char>(text_[at_ - 1]));
            if (rest.starts_with("/*"))
                at_ = std::min(text_.find("*/", at_ + 2), text_.size()) + 2;
            else if (rest.starts_with("//"))
                line_comment();
            else if (rest[0] == '"' || (rest[0] == '\'' && !parts_digits))
                literal();
            else
                code(first_letter(rest));
        }
        return std::move(found_);
    }

private:
    void add(size_t at, bool is_error, std::string message) {
        if (static_cast<size_t>(std::ranges::count(found_, is_error, &Diagnostic::is_error)) >= max_stray_letters)
            return;
        const int line = static_cast<int>(std::count(text_.begin(), text_.begin() + at, '\n')) + 1;
        if (!found_.empty() && found_.back().line == line && found_.back().message == message) return;
        const int column = static_cast<int>(at - (text_.rfind('\n', at) + 1)) + 1;
        found_.push_back(
            {.file = *file_, .line = line, .column = column, .is_error = is_error, .message = std::move(message)});
    }

    /// In Shift-JIS, GBK and Big5, a character's second byte can be that of a backslash.
    bool is_half_letter(size_t at) const { return !is_utf8_ && text_[at] == '\\' && (text_[at - 1] & 0x80) != 0; }

    void line_comment() {
        for (;;) {
            at_ = std::min(text_.find('\n', at_), text_.size());
            const size_t last = text_.find_last_not_of(" \t\r", at_ - 1);
            if (text_[last] != '\\' || at_ == text_.size()) return;
            const std::string_view next = trimmed(text_.substr(at_ + 1, text_.find('\n', at_ + 1) - at_ - 1));
            if (is_half_letter(last) && !next.empty() && !next.starts_with("//"))
                add(last, true,
                    "this comment is not UTF-8, and a compiler takes its last byte for a backslash that makes the next "
                    "line part of it. Save the file as UTF-8, or end the comment with a full stop");
            ++at_;
        }
    }

    void literal() {
        const char quote = text_[at_++];
        for (; at_ < text_.size() && text_[at_] != quote && text_[at_] != '\n'; at_ += text_[at_] == '\\' ? 2 : 1)
            if (has_failed_ && is_half_letter(at_) && text_.substr(at_ + 1).starts_with(quote))
                add(at_, true,
                    "this string is not UTF-8, and a compiler takes its last byte for a backslash. Save the file as "
                    "UTF-8");
        ++at_;
    }

    void code(const Letter& letter) {
        const auto alike = letter.code < 0x80 || !letter.is_valid ? std::nullopt : look_alike(letter.code);
        const auto number = static_cast<uint32_t>(letter.code);
        if (alike) {
            const std::string remedy = alike->plain.empty()            ? "Delete it"
                                       : trimmed(alike->plain).empty() ? "Type a plain space in its place"
                                                                       : "Type " + alike->plain + " in its place";
            add(at_, has_failed_, fmt::format("the code has {} (U+{:04X}) here. {}", alike->name, number, remedy));
        } else if (!letter.is_valid && has_failed_) {
            add(at_, true,
                fmt::format("the code has the byte 0x{:02X} here, which is not UTF-8{}. Type this part again", number,
                            number == 0xA0 ? " but a non-breaking space in Windows' encodings" : ""));
        } else if (has_failed_ && is_foreign_letter(letter.code) && stands_among_ascii(letter.bytes)) {
            add(at_, true,
                fmt::format("the code has a {} letter (U+{:04X}) here, which may look like a Latin one. Type it again",
                            number < 0x400 ? "Greek" : "Cyrillic", number));
        }
        at_ += letter.bytes;
    }

    /// Those that are drawn as Latin letters are.
    static bool is_foreign_letter(char32_t code) {
        return std::u32string_view(U"аеорсухіјѕАВЕКМНОРСТХοΑΒΕΖΗΙΚΜΝΟΡΤΥΧ").find(code) != std::u32string_view::npos;
    }

    /// Not inside a word of its own alphabet.
    bool stands_among_ascii(size_t bytes) const {
        return (at_ == 0 || (text_[at_ - 1] & 0x80) == 0) &&
               (at_ + bytes >= text_.size() || (text_[at_ + bytes] & 0x80) == 0);
    }

    const std::string* file_;
    std::string_view text_;
    bool has_failed_, is_utf8_;
    size_t at_ = 0;
    std::vector<Diagnostic> found_;
};

}  // namespace

std::vector<Diagnostic> stray_letters(const std::string& file, std::string_view text, bool has_failed) {
    if (std::ranges::none_of(text, [](char byte) { return (byte & 0x80) != 0; })) return {};
    return StraySearch(file, text, has_failed).found();
}

}  // namespace passlens
