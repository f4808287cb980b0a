#pragma once

#include <map>

#include "filter/stage.hpp"

// What the window calls a stage and its settings.
namespace passlens {

/// One word: "Gaussian", "Sharpen", or "Mask" for weights of the user's own.
std::string short_name(const Stage& stage);

/// Its preset's first parameter or else its size, and its passes: "sigma 2", "3×3, 4 passes".
std::string stage_detail(const Stage& stage);

/// Its settings in words, each under a number that means the same in all stages of that short name. One that is as
/// usual may be left out.
std::map<int, std::string> settings_of(const Stage& stage);

/// Whether its border, bias, anchor, flip or alpha is not as usual, or its divisor is not its preset's.
bool has_unusual_arithmetic(const Stage& stage);

}  // namespace passlens
