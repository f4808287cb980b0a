#pragma once

#include "machine/abi.hpp"
#include "recording/scalar.hpp"

// The operations of atomics, reductions and scans, on the bits of any scalar.
namespace passlens {

/// Without the bits that the type lacks.
uint64_t bits_of(Scalar type, uint64_t word);

/// What `old` becomes. A compare-and-swap counts as one that succeeds.
uint64_t combine(abi::Operation operation, Scalar type, uint64_t old, uint64_t operand);

/// What an exclusive scan starts from.
uint64_t identity_of(abi::Operation operation, Scalar type);

}  // namespace passlens
