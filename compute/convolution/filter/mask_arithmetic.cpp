#include "filter/mask_arithmetic.hpp"

#include <cmath>

namespace passlens {
namespace {

MaskTable scaled_in_type(const MaskTable& table, const MaskTable& factor, bool divide) {
    MaskTable result = table.scaled(factor, divide);
    if (table.rank == 0)
        result.is_integer = table.is_integer && factor.is_integer && !divide;
    else if (table.is_integer && !result.is_whole())
        throw InputError("The mask has an integer type, so the program rounds its scaled weights. Make it float.");
    return result;
}

}  // namespace

MaskTable MaskArithmetic::product(const MaskTable& left, const MaskTable& right, bool is_matrix_product) const {
    if (is_matrix_product || (!left.is_number() && !right.is_number())) {
        // Here the product of matrices and that of their elements agree.
        const bool is_outer = left.rank == 2 && left.count() == left.rows.size() && right.rows.size() == 1 &&
                              (right.rank == 2 || !is_matrix_product);
        if (!is_outer) throw InputError("The mask multiplies two tables. Paste the result, or a column times a row.");
        return left.outer(right);
    }
    const bool left_is_factor = left.is_number() && (!right.is_number() || left.rank < right.rank);
    const MaskTable& factor = left_is_factor ? left : right;
    const MaskTable& table = left_is_factor ? right : left;
    if (!table.is_list || factor.rank > 0 || !factor.is_integer) return scaled_in_type(table, factor, false);
    const double times = factor.value();
    if (language == Language::python || closer == "]" || (table.rank == 2 && table.rows.size() == 1 && times > 0)) {
        reading->note("a list times a whole number is repeated, as in Python");
        return table.repeated(times);
    }
    if (times > 1)
        throw InputError(
            "Python repeats a list that is multiplied by {0:g}, and MATLAB scales it. Write {0:g}.0 to scale it, or "
            "put it all in np.array(...) to repeat it.",
            times);
    return table.scaled(factor);
}

MaskTable MaskArithmetic::quotient(const MaskTable& left, const MaskTable& right) const {
    if (!right.is_number()) throw InputError("The mask is divided by a table. Paste the result.");
    MaskTable result = scaled_in_type(left, right, true);
    if (left.rank > 0 || !left.is_integer || !right.is_integer) return result;
    result.is_integer = language == Language::c;
    if (result.is_whole()) return result;
    const std::string in_c =
        fmt::format("C computes {}/{} as {}", left.value(), right.value(), std::trunc(result.value()) + 0.0);
    if (language == Language::c)
        throw InputError("{}, since both are integers. Write {}.0/{}, here and in the program.", in_c, left.value(),
                         right.value());
    if (closer == "}") reading->doubt("fractions are exact here, but C would cut one of two integers, as 1/9, to 0");
    return result;
}

MaskTable MaskArithmetic::power(const MaskTable& base, const MaskTable& exponent) const {
    if (language == Language::c) throw InputError("In C, ^ is no power. Write the number that the mask needs.");
    if (base.rank > 0 || exponent.rank > 0) throw InputError("The mask has a power of a table. Paste the result.");
    MaskTable result = MaskTable::number(std::pow(base.value(), exponent.value()));
    result.is_integer = base.is_integer && exponent.is_integer && exponent.value() >= 0;
    return result;
}

}  // namespace passlens
