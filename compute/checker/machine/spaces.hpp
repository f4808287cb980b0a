#pragma once

#include <cstdint>

namespace passlens {

class Machine;

/// Where a generic pointer leads. It mirrors resources/replay/hooks.h.
enum class PointerSpace : uint8_t { none, global, local, private_memory };

PointerSpace space_of_pointer(const Machine& machine, uint64_t address);

}  // namespace passlens
