#pragma once

#include <vector>

#include "filter/stage.hpp"

namespace passlens {

/// A value in a mask's text. A number is a table of one.
struct MaskTable {
    std::vector<std::vector<double>> rows;
    double divisor = 1;
    int rank = 2;                ///< 0 for a number, 1 for a flat list, and over 2 in further brackets.
    bool may_be_square = false;  ///< A flat list that was bare or in braces.
    bool is_wrapped = false;     ///< Its lines end in commas, and so may be no rows.
    bool is_list = false;        ///< As Python writes a list, which a whole number repeats.
    bool is_integer = false;     ///< Of an integer type, to which C would cut a result.

    static MaskTable number(double value) { return {.rows = {{value}}, .rank = 0}; }
    /// Throws InputError unless a mask can have that size.
    static MaskTable filled(double height, double width, double weight);

    bool is_number() const { return rows.size() == 1 && rows[0].size() == 1; }
    /// The first weight, over the divisor.
    double value() const { return rows[0][0] / divisor; }
    bool is_rectangular() const;
    bool is_whole() const;
    size_t count() const;
    std::vector<double> flat() const;

    /// Each throws InputError if the shapes do not fit. A side of -1 is worked out.
    void reshape(double height, double width);
    MaskTable transposed() const;
    MaskTable scaled(const MaskTable& factor, bool divide = false) const;
    /// Each weight of this list times each of the other, in a row for each of these.
    MaskTable outer(const MaskTable& other) const;
    /// As Python repeats a list.
    MaskTable repeated(double times) const;
};

/// The tables one under the other or, for numbers, `side_by_side`.
MaskTable joined(const std::vector<MaskTable>& parts, bool side_by_side);

}  // namespace passlens
