#include "machine/print_formats.hpp"

namespace passlens {
namespace {

constexpr size_t max_specifier_digits = 3;

/// Takes the leading characters of `text` that are among `allowed`.
std::string take(std::string_view& text, std::string_view allowed, size_t most) {
    const std::string_view taken = text.substr(0, std::min(text.find_first_not_of(allowed), most));
    text.remove_prefix(taken.size());
    return std::string(taken);
}

bool is_one_of(char letter, std::string_view letters) {
    return letters.find(letter) != std::string_view::npos;
}

}  // namespace

PrintFormat PrintFormat::take_from(std::string_view& text) {
    constexpr std::string_view digits = "0123456789";
    const std::string_view start = text;
    text.remove_prefix(1);
    // A number of more digits is cut short, so that no format can ask for a gigabyte.
    const auto number = [&] { return take(text, digits, text.size()).substr(0, max_specifier_digits); };
    PrintFormat format;
    format.flags = take(text, "-+ #0", 5);
    format.width = number();
    if (!take(text, ".", 1).empty()) format.precision = "." + number();
    if (!take(text, "v", 1).empty()) format.lanes = std::atoi(number().c_str());
    format.length = take(text, "hlzt", 2);
    if (!text.empty()) {
        format.conversion = text[0];
        text.remove_prefix(1);
    }
    format.whole = start.substr(0, start.size() - text.size());
    return format;
}

bool PrintFormat::is_for_integers() const {
    return is_one_of(conversion, "diouxX");
}

bool PrintFormat::is_for_reals() const {
    return is_one_of(conversion, "fFeEgGaA");
}

uint32_t PrintFormat::bytes() const {
    return length == "hh" ? 1 : length == "h" ? 2 : length.empty() || length == "hl" ? 4 : 8;
}

bool PrintFormat::is_valid_in_opencl() const {
    if (conversion == '%') return whole == "%%";
    if (is_one_of(conversion, "csp")) return !lanes && length.empty() && (precision.empty() || conversion == 's');
    if (!is_for_integers() && !is_for_reals()) return false;
    const bool has_usual_length = length == "l" || length == "h" || (length == "hh" && is_for_integers());
    if (lanes)
        return (has_usual_length || length == "hl") &&
               (*lanes == 2 || *lanes == 3 || *lanes == 4 || *lanes == 8 || *lanes == 16);
    return length.empty() || has_usual_length || (is_for_integers() && (length == "z" || length == "t"));
}

bool PrintFormat::fits(const PrintedType& type) const {
    if (type.lanes != lanes.value_or(1)) return false;
    if (conversion == 's') return type.kind == PrintedKind::constant_pointer;
    if (conversion == 'p') return type.kind >= PrintedKind::pointer;
    if (type.kind != (is_for_reals() ? PrintedKind::real : PrintedKind::integer)) return false;
    return lanes ? type.bytes == bytes() : is_for_reals() || type.bytes == std::max(bytes(), 4U);
}

}  // namespace passlens
