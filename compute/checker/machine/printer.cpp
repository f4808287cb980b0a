#include "machine/printer.hpp"

#include <bit>

#include <fmt/printf.h>

#include "base/utf8.hpp"
#include "machine/machine.hpp"
#include "recording/opencl_rules.hpp"

namespace passlens {
namespace {

constexpr size_t max_printed_bytes = 1 << 20;

std::string formatted(Machine& machine, const PrintFormat& format, uint64_t value) {
    const uint32_t spare_bits = 64 - 8 * format.bytes();
    const char conversion = format.conversion;
    std::string specifier = "%" + format.flags + format.width + format.precision + conversion;
    if (conversion == 's') return fmt::sprintf(specifier, string_at(machine, value));
    if (conversion == 'c') return fmt::sprintf(specifier, static_cast<char>(value));
    if (conversion == 'p') return fmt::format("{:#x}", value);
    if (conversion == 'd' || conversion == 'i')
        return fmt::sprintf(specifier, static_cast<int64_t>(value << spare_bits) >> spare_bits);
    if (format.is_for_integers()) return fmt::sprintf(specifier, value << spare_bits >> spare_bits);
    return format.is_for_reals() ? fmt::sprintf(specifier, std::bit_cast<double>(value)) : specifier;
}

/// Tells of it if not.
bool suits_opencl(Machine& machine, const PrintFormat& format, const std::vector<PrintedType>& types, size_t argument) {
    const bool is_valid = format.is_valid_in_opencl();
    if (is_valid && (format.conversion == '%' || (argument < types.size() && format.fits(types[argument]))))
        return true;
    machine.tell_breach({.rule = !is_valid                 ? OpenClRule::invalid_format
                                 : argument < types.size() ? OpenClRule::wrong_print_argument
                                                           : OpenClRule::missing_print_argument,
                         .site = machine.registers().site,
                         .numbers = {static_cast<int64_t>(argument) + 2},
                         .text = readable_text(trimmed(format.whole))});
    return false;
}

}  // namespace

std::string string_at(Machine& machine, uint64_t address) {
    std::string text;
    while (const uint8_t letter = *machine.load(address++, 1, machine.registers().site))
        text += static_cast<char>(letter);
    return text;
}

void Printer::print(Machine& machine, uint64_t format_address) {
    const std::vector<uint64_t> values = std::exchange(values_, {});
    const std::vector<PrintedType> types = std::exchange(types_, {});
    const std::string whole = string_at(machine, format_address);
    std::string line;
    auto next = values.begin();
    size_t argument = 0;
    bool is_sound = true;  // What follows a wrong format is printed as it is written.
    for (std::string_view text = whole; !text.empty();) {
        const size_t percent = is_sound ? std::min(text.find('%'), text.size()) : text.size();
        line += text.substr(0, percent);
        text.remove_prefix(percent);
        if (text.empty()) break;
        const PrintFormat format = PrintFormat::take_from(text);
        is_sound = machine.is_cuda() || suits_opencl(machine, format, types, argument);
        if (!is_sound || format.conversion == '%') {
            line += is_sound ? "%" : format.whole;
            continue;
        }
        ++argument;
        for (uint32_t lane = 0; lane < format.lanes.value_or(1) && next != values.end(); ++lane)
            line += (lane > 0 ? "," : "") + formatted(machine, format, *next++);
    }
    if (printed_.size() > max_printed_bytes) return;
    printed_ += line;
    if (printed_.size() > max_printed_bytes) printed_ += "\n[Output past 1 MB is left out.]\n";
}

}  // namespace passlens
