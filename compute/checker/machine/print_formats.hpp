#pragma once

#include <optional>
#include <string>

// The formats of printf, and which arguments fit them.
namespace passlens {

/// A pointer into constant memory may be a string literal.
enum class PrintedKind : uint8_t { integer, real, pointer, constant_pointer };

/// As it is passed, so after C's promotions.
struct PrintedType {
    PrintedKind kind = PrintedKind::integer;
    uint32_t bytes = 0;  ///< Of each lane.
    uint32_t lanes = 1;
};

struct PrintFormat {
    std::string whole;  ///< As it is written.
    std::string flags, width, precision, length;
    std::optional<uint32_t> lanes;
    char conversion = 0;  ///< 0 if the text ends before it.

    /// Takes one from the start of `text`, which is a percent sign.
    static PrintFormat take_from(std::string_view& text);

    bool is_for_integers() const;
    bool is_for_reals() const;
    /// What the length says of an integer, or of a vector's lane.
    uint32_t bytes() const;
    bool is_valid_in_opencl() const;
    bool fits(const PrintedType& type) const;
};

}  // namespace passlens
