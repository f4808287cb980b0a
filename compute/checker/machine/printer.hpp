#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace passlens {

class Machine;

/// Reads a kernel's string, as its running work-item would.
std::string string_at(Machine& machine, uint64_t address);

/// A kernel's printf.
class Printer {
public:
    /// For the next call. It holds an integer, a pointer or a double's bits; a vector gives one a lane.
    void add_value(uint64_t bits) { values_.push_back(bits); }
    void print(Machine& machine, uint64_t format);

    const std::string& printed() const { return printed_; }

private:
    std::vector<uint64_t> values_;
    std::string printed_;
};

}  // namespace passlens
