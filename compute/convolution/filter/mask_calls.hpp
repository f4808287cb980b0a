#pragma once

#include <map>

#include "filter/mask_table.hpp"
#include "filter/mask_tokens.hpp"

// The functions, methods and types that a mask's text may use.
namespace passlens {

struct MaskCall {
    std::string name;  ///< Without its module or class.
    Language language = Language::other;
    std::vector<MaskTable> values;  ///< For a method, its object comes first.
    std::map<std::string, MaskTable> named_values;
    /// Such as dtype=float32 or byrow=TRUE. A type or word that stands by itself is under "dtype".
    std::map<std::string, std::string> named_words;
};

/// Throws InputError unless the function and every argument are understood.
MaskTable result_of(MaskCall call);

bool is_number_type(std::string_view word);

/// Throws InputError if the type is not known, or would change a weight.
MaskTable as_type(MaskTable table, std::string_view type, Language language);

}  // namespace passlens
