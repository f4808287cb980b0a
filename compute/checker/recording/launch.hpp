#pragma once

#include "recording/allocation.hpp"

namespace passlens {

constexpr size_t max_parameters = 100;
constexpr size_t max_group_items = 4096;
constexpr double max_work_items = 0x1p31;

enum class ParameterKind : uint8_t { value, buffer, local, image, sampler, texture };

template <>
struct Names<ParameterKind> {
    static constexpr std::string_view what = "kind of argument";
    static constexpr std::string_view words[] = {"value", "buffer", "local", "image", "sampler", "texture"};
};

/// Where an allocation's address goes in a value.
struct PointerField {
    size_t offset = 0;
    int allocation = 0;
    int64_t displacement = 0;  ///< Of the address, from the allocation's start.

    void serialize(auto& archive) { archive(offset, allocation, displacement); }
};

struct Argument {
    ParameterKind kind = ParameterKind::value;
    int allocation = -1;  ///< Below 0 for a null pointer, and for what is no pointer.
    size_t local_bytes = 0;
    Sampler sampler;
    Bytes value;
    std::vector<PointerField> pointers;
    bool in_constant_memory = false;
    int64_t displacement = 0;  ///< Of a pointer, from its allocation's start.

    void serialize(auto& archive) {
        archive(kind, allocation, local_bytes, sampler, value, pointers, in_constant_memory, displacement);
    }
};

/// A CUDA file-scope array or texture, and the allocation that stands behind it.
struct Symbol {
    std::string name;
    int allocation = 0;

    void serialize(auto& archive) { archive(name, allocation); }
};

struct Launch {
    int program = 0;
    std::string kernel;
    std::vector<size_t> global;
    std::vector<size_t> local;   ///< Without it, the device chooses.
    std::vector<size_t> offset;  ///< Of the global ids. May be empty.
    size_t shared_bytes = 0;
    std::vector<Argument> arguments;
    std::vector<Symbol> symbols;
    std::vector<int> writes;      ///< The allocations of which a device keeps frames after it.
    bool is_cooperative = false;  ///< Whether it may wait for its whole grid.

    /// `local` in three dimensions. Without one: the largest divisors of the range up to 16x16, or 256 in one
    /// dimension.
    std::array<size_t, 3> replay_group() const;
    /// Calls `visit` with a reference to each number of an allocation in it.
    static void for_allocations(auto& launch, const auto& visit) {
        for (auto& argument : launch.arguments) {
            if (argument.allocation >= 0) visit(argument.allocation);
            for (auto& pointer : argument.pointers) visit(pointer.allocation);
        }
        for (auto& symbol : launch.symbols) visit(symbol.allocation);
        for (auto& written : launch.writes) visit(written);
    }
    void serialize(auto& archive) {
        archive(program, kernel, global, local, offset, shared_bytes, arguments, symbols, writes, is_cooperative);
    }
};

}  // namespace passlens
