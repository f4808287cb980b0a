#pragma once

#include "filter/presets.hpp"

// Trying one or two numbers of a filter over a range.
namespace passlens {

/// Remakes the mask with other parameters of its preset. A divisor or bias that the user has set stays.
void adjust_preset(Stage& stage, const Recipe& recipe);

/// A number of one stage: a parameter of its preset, "passes", "bias" or "divisor".
struct Knob {
    int stage = 0;
    std::string name;
    double least = 0, most = 0;
    int decimals = 0;

    /// Throws InputError if the preset cannot be made so.
    void set(std::vector<Stage>& stages, double value) const;
    bool operator==(const Knob&) const = default;
};

/// Of the stages that are not bypassed.
std::vector<Knob> knobs_of(const std::vector<Stage>& stages);

struct SweepAxis {
    Knob knob;
    double from = 0, to = 0;
    int count = 1;

    /// Evenly spaced and rounded as the knob is, so there may be fewer than `count`.
    std::vector<double> values() const;
};

/// A range around the knob's present value. `white` is the value of white in the image.
SweepAxis usual_axis(const Knob& knob, const std::vector<Stage>& stages, int count, double white);

struct SweepCell {
    std::string label;  ///< "sigma 2, 3 passes"
    std::vector<Stage> stages;
    std::string error;  ///< Why there is no such filter.

    bool operator==(const SweepCell&) const = default;
};

/// Row by row: the first axis runs across, and a second one down.
std::vector<SweepCell> sweep_cells(const std::vector<Stage>& stages, std::span<const SweepAxis> axes);

}  // namespace passlens
