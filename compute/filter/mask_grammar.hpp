#pragma once

#include "filter/mask_tokens.hpp"
#include "filter/stage.hpp"

// One grammar for the notations of masks. Every value is a table, and a number is a table of one.
//
//   table   = row {(";" | line end) row}       A bracket of tables stacks them as rows.
//   row     = product {[","] product}          A number in front of a table scales it.
//   product = signed {("*" | "/") signed}
//   signed  = ["+" | "-"] primary {".T" | "'" | "." method}
//   primary = number | bracket table bracket | name "(" arguments ")" | name "(" rows "," columns ")" "<<" table
namespace passlens {

struct MaskTable {
    std::vector<std::vector<double>> rows;
    double divisor = 1;
    bool may_be_square = false;  ///< A flat list that was bare or in braces.
    bool is_wrapped = false;     ///< Its lines end in commas, and so may be no rows.

    bool is_row = false;  ///< It stood in brackets of its own, and so is a row even if it is one number.

    bool is_number() const { return rows.size() == 1 && rows[0].size() == 1; }
    bool is_rectangular() const;
    std::vector<double> flat() const;
    /// Throws InputError if it has another number of weights.
    void reshape(double height, double width);
};

/// Reads from `first` to the end. With `nan_is_zero`, as in ImageMagick, "nan" and a lone "-" are weights of 0.
MaskTable parse_mask_table(const std::vector<MaskToken>& tokens, size_t first, bool nan_is_zero);

}  // namespace passlens
