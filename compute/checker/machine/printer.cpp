#include "machine/printer.hpp"

#include <bit>

#include <fmt/printf.h>

#include "machine/machine.hpp"

namespace passlens {
namespace {

constexpr size_t max_printed_bytes = 1 << 20;
constexpr size_t max_specifier_digits = 3;

/// Takes the leading characters of `text` that are among `allowed`.
std::string take(std::string_view& text, std::string_view allowed, size_t most) {
    const std::string_view taken = text.substr(0, std::min(text.find_first_not_of(allowed), most));
    text.remove_prefix(taken.size());
    return std::string(taken);
}

std::string formatted(Machine& machine, const std::string& start, const std::string& length, char conversion,
                      uint64_t value) {
    const int spare_bits = length == "hh" ? 56 : length == "h" ? 48 : length.empty() || length == "hl" ? 32 : 0;
    std::string specifier = start + conversion;
    if (conversion == 's') return fmt::sprintf(specifier, string_at(machine, value));
    if (conversion == 'c') return fmt::sprintf(specifier, static_cast<char>(value));
    if (conversion == 'p') return fmt::format("{:#x}", value);
    if (conversion == 'd' || conversion == 'i')
        return fmt::sprintf(specifier, static_cast<int64_t>(value << spare_bits) >> spare_bits);
    if (std::string_view("ouxX").find(conversion) != std::string_view::npos)
        return fmt::sprintf(specifier, value << spare_bits >> spare_bits);
    if (std::string_view("fFeEgGaA").find(conversion) != std::string_view::npos)
        return fmt::sprintf(specifier, std::bit_cast<double>(value));
    return specifier;
}

}  // namespace

std::string string_at(Machine& machine, uint64_t address) {
    std::string text;
    while (const uint8_t letter = *machine.load(address++, 1, machine.registers().site))
        text += static_cast<char>(letter);
    return text;
}

void Printer::print(Machine& machine, uint64_t format) {
    constexpr std::string_view digits = "0123456789";
    const std::vector<uint64_t> values = std::exchange(values_, {});
    if (printed_.size() > max_printed_bytes) return;
    const std::string whole = string_at(machine, format);
    auto next = values.begin();
    for (std::string_view text = whole; !text.empty();) {
        const size_t percent = std::min(text.find('%'), text.size());
        printed_ += text.substr(0, percent);
        text.remove_prefix(std::min(percent + 1, text.size()));
        std::string start = "%" + take(text, "-+ #0", 5);
        start += take(text, digits, max_specifier_digits);
        if (!take(text, ".", 1).empty()) start += "." + take(text, digits, max_specifier_digits);
        const int lanes = take(text, "v", 1).empty() ? 1 : std::atoi(take(text, digits, 2).c_str());
        const std::string length = take(text, "hlz", 2);
        if (text.empty()) break;
        const char conversion = text[0];
        text.remove_prefix(1);
        if (conversion == '%') printed_ += '%';
        for (int lane = 0; conversion != '%' && lane < lanes && next != values.end(); ++lane)
            printed_ += (lane > 0 ? "," : "") + formatted(machine, start, length, conversion, *next++);
    }
    if (printed_.size() > max_printed_bytes) printed_ += "\n[Output past 1 MB is left out.]\n";
}

}  // namespace passlens
