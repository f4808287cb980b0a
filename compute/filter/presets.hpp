#pragma once

#include <span>

#include "filter/mask_text.hpp"

namespace passlens {

struct Preset {
    std::string_view name;
    std::string_view title;
    int default_size = 0;  ///< 0 for a mask of one size only.
    MaskReading (*make)(int size) = nullptr;
};

std::span<const Preset> presets();

/// The first preset that gives these weights, or null.
const Preset* preset_of(const Mask& mask);

/// Reads "sharpen" or "gaussian:9". Empty if the text is no single word; a word that is no preset is an InputError.
std::optional<MaskReading> read_preset(std::string_view text);

}  // namespace passlens
