#pragma once

#include "filter/mask_table.hpp"
#include "filter/mask_text.hpp"
#include "filter/mask_tokens.hpp"

// One grammar for the notations of masks. Every token counts towards the result, or is an error.
//
//   text    = {declaration table} [table]      Each name but the last must be used by a later one.
//   table   = row {(";" | line end) row}       A bracket of tables stacks them as rows.
//   row     = product {[","] product}          A number in front of a table scales it.
//   product = signed {("*" | "/" | "@") signed}
//   signed  = ["+" | "-"] primary {".T" | "'" | "." method} ["^" signed]
//   primary = number | bracket table bracket | name | name "(" arguments ")" | "Mat_" type size "<<" table
namespace passlens {

/// In ImageMagick's notation, "nan" and a lone "-" are weights of 0, and commas and spaces mix freely.
MaskTable parse_mask_table(const std::vector<MaskToken>& tokens, bool is_imagemagick, MaskReading& reading);

}  // namespace passlens
