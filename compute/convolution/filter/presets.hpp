#pragma once

#include <span>

#include "filter/mask_text.hpp"

namespace passlens {

struct PresetParameter {
    std::string_view name;
    double usual, least, most, step;
    double slider_most = most;
    bool is_whole = false;
    bool is_automatic_at_zero = false;
};

struct Preset;

/// A preset with its parameters. As text: "gaussian", "gaussian:2", "gabor:angle=45" or "formula:7,exp(-x^2)".
struct Recipe {
    const Preset* preset = nullptr;
    std::vector<double> values;
    std::string formula;  ///< In x and y, for the preset "formula".

    MaskReading make() const;
    std::string text() const;
};

struct Preset {
    std::string_view name;
    std::string_view title;
    std::vector<PresetParameter> parameters;
    MaskReading (*make)(const Recipe&) = nullptr;
    bool takes_formula = false;

    Recipe usual() const;
};

std::span<const Preset> presets();

/// Empty if the text does not look like a preset. A single word that is none is an InputError.
std::optional<MaskReading> read_preset(std::string_view text);

/// What made the stage's mask, unless the weights have been changed since.
std::optional<Recipe> recipe_of(const Stage& stage);

}  // namespace passlens
