#include "machine/spaces.hpp"

#include "machine/machine.hpp"

namespace passlens {

PointerSpace space_of_pointer(const Machine& machine, uint64_t address) {
    const uint32_t id = abi::region_of(address);
    if (id < abi::first_argument) return PointerSpace::none;
    const Space space = machine.region(id).space;
    if (space == Space::local) return PointerSpace::local;
    // The replay keeps a struct that is passed by value as constant memory.
    return space == Space::private_memory || id < abi::first_variable ? PointerSpace::private_memory
                                                                      : PointerSpace::global;
}

}  // namespace passlens
