#pragma once

#include "filter/stage.hpp"

namespace passlens {

/// Which other weights follow when one is set.
enum class Symmetry { none, left_right, top_bottom, both_axes, half_turn, eightfold, odd_left_right, odd_top_bottom };

template <>
struct Names<Symmetry> {
    static constexpr std::string_view what = "symmetry";
    static constexpr std::string_view words[] = {
        "none",      "left-right", "top-bottom",          "both axes",
        "half turn", "eightfold",  "left-right, negated", "top-bottom, negated"};
};

void set_weight(Mask& mask, cv::Point cell, double weight, Symmetry lock);

// These move the anchor and a second mask along.
void rotate(Stage& stage);
void mirror(Stage& stage, bool top_for_bottom);
void transpose(Stage& stage);

/// Scales the weights to sum to 1 or, if they sum to 0, so that the positive ones do. The divisor becomes 1.
void normalise(Stage& stage);

/// Whether its weights cancel, so that about half of its results are below zero.
bool sums_to_zero(const Mask& mask);

/// A stage with small whole weights that is close to another.
struct Rounding {
    Stage stage;
    double weight_error = 0;  ///< The largest, among the weights over their divisor.
    double worst_error = 0;   ///< Of a pass's result on any image, as a share of full scale.

    std::string sentence() const;
};

/// The closest whose weights are at most `largest` in size. It keeps the sum, and so the brightness.
Rounding round_to_integers(const Stage& stage, int largest);

}  // namespace passlens
