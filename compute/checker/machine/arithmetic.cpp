#include "machine/arithmetic.hpp"

#include <cmath>

namespace passlens {
namespace {

using abi::Operation;

uint64_t float_bits(Scalar type, double value) {
    uint64_t bits = 0;
    store_scalar(type, value, reinterpret_cast<uint8_t*>(&bits));
    return bits;
}

/// A double is wide enough that rounding twice gives a float's or a half's own sum and product.
uint64_t combine_floats(Operation operation, Scalar type, uint64_t old, uint64_t operand) {
    const double left = load_scalar(type, reinterpret_cast<const uint8_t*>(&old));
    const double right = load_scalar(type, reinterpret_cast<const uint8_t*>(&operand));
    return float_bits(type, operation == Operation::add        ? left + right
                            : operation == Operation::subtract ? left - right
                            : operation == Operation::multiply ? left * right
                            : operation == Operation::min      ? std::fmin(left, right)
                                                               : std::fmax(left, right));
}

/// Flipping it makes signed numbers compare as unsigned ones do.
uint64_t sign_bit(Scalar type) {
    return is_signed(type) ? uint64_t{1} << (8 * size_of(type) - 1) : 0;
}

uint64_t combine_integers(Operation operation, Scalar type, uint64_t old, uint64_t operand) {
    const bool is_less = (operand ^ sign_bit(type)) < (old ^ sign_bit(type));
    switch (operation) {
    case Operation::load:
        return old;
    case Operation::add:
        return old + operand;
    case Operation::subtract:
        return old - operand;
    case Operation::multiply:
        return old * operand;
    case Operation::bit_and:
        return old & operand;
    case Operation::bit_or:
        return old | operand;
    case Operation::bit_xor:
        return old ^ operand;
    case Operation::min:
        return is_less ? operand : old;
    case Operation::max:
        return is_less ? old : operand;
    case Operation::increment:
        return old >= operand ? 0 : old + 1;
    case Operation::decrement:
        return old == 0 || old > operand ? operand : old - 1;
    default:
        return operand;
    }
}

}  // namespace

uint64_t bits_of(Scalar type, uint64_t word) {
    return word & UINT64_MAX >> (64 - 8 * size_of(type));
}

uint64_t combine(Operation operation, Scalar type, uint64_t old, uint64_t operand) {
    const bool computes = (operation >= Operation::add && operation <= Operation::multiply) ||
                          operation == Operation::min || operation == Operation::max;
    return is_float(type) && computes
               ? combine_floats(operation, type, old, operand)
               : bits_of(type, combine_integers(operation, type, bits_of(type, old), bits_of(type, operand)));
}

uint64_t identity_of(Operation operation, Scalar type) {
    if (operation == Operation::multiply) return is_float(type) ? float_bits(type, 1) : 1;
    if (operation == Operation::min)
        return is_float(type) ? float_bits(type, INFINITY) : bits_of(type, ~sign_bit(type));
    if (operation == Operation::max) return is_float(type) ? float_bits(type, -INFINITY) : sign_bit(type);
    return operation == Operation::bit_and ? bits_of(type, UINT64_MAX) : 0;
}

}  // namespace passlens
