#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "machine/print_formats.hpp"

namespace passlens {

class Machine;

/// Reads a kernel's string, as its running work-item would.
std::string string_at(Machine& machine, uint64_t address);

/// A kernel's printf.
class Printer {
public:
    /// For the next call. It holds an integer, a pointer or a double's bits; a vector gives one a lane.
    void add_value(uint64_t bits) { values_.push_back(bits); }
    /// For the next call, in OpenCL C: one for each argument.
    void add_type(PrintedType type) { types_.push_back(type); }
    void print(Machine& machine, uint64_t format_address);

    const std::string& printed() const { return printed_; }

private:
    std::vector<uint64_t> values_;
    std::vector<PrintedType> types_;
    std::string printed_;
};

}  // namespace passlens
