#pragma once

#include <optional>
#include <vector>

#include <opencv2/core.hpp>

#include "base/names.hpp"

namespace passlens {

constexpr int max_mask_side = 255;
constexpr int max_passes = 10'000;
constexpr int max_stages = 256;

struct Mask {
    int width = 1;
    int height = 1;
    std::vector<double> weights{1};  ///< Row by row.

    double at(int x, int y) const { return weights[y * width + x]; }
    double& at(int x, int y) { return weights[y * width + x]; }
    cv::Point centre() const { return {width / 2, height / 2}; }
    double sum() const;
    double absolute_sum() const;
    bool is_integer() const;

    Mask flipped() const;
    Mask transposed() const;
    /// Turned a quarter, clockwise.
    Mask rotated() const;
    /// Left and right exchanged.
    Mask mirrored() const;
    /// Cropped or padded with zeros around its centre.
    Mask resized(int new_width, int new_height) const;

    bool operator==(const Mask&) const = default;
};

enum class Border { replicate, reflect, reflect101, wrap, zero, keep };

template <>
struct Names<Border> {
    static constexpr std::string_view what = "border";
    static constexpr std::string_view words[] = {"replicate", "reflect", "reflect101", "wrap", "zero", "keep"};
};

/// Under `keep` and `filter` channels are independent. Under `weight` alpha stays, and says how much a colour counts.
enum class Alpha { keep, filter, weight };

template <>
struct Names<Alpha> {
    static constexpr std::string_view what = "alpha rule";
    static constexpr std::string_view words[] = {"keep", "filter", "weight"};
};

/// One pass with every default resolved: out = sum(mask * window) / divisor + bias.
struct Pass {
    Mask mask;
    cv::Point anchor;
    double divisor = 1;
    double bias = 0;
    Border border = Border::replicate;
    Alpha alpha = Alpha::keep;
    /// With a second mask of the same size, out = hypot(sum, second sum) / |divisor| + bias: a gradient's magnitude.
    std::optional<Mask> pair;

    /// Whether every built-in strategy must give the defined result to the bit on images of this OpenCV depth.
    bool is_exact(int depth) const;
    /// How far the window reaches from its pixel along each axis, to whichever side is further.
    cv::Point reach() const {
        return {std::max(anchor.x, mask.width - 1 - anchor.x), std::max(anchor.y, mask.height - 1 - anchor.y)};
    }
    /// Whether the last of this many channels is alpha that passes through.
    bool keeps_alpha(int channels) const { return alpha != Alpha::filter && channels % 2 == 0; }
    /// As filter/alpha.hpp defines it.
    bool weighs_colours() const { return alpha == Alpha::weight; }

    bool operator==(const Pass&) const = default;
};

/// A mask and how to apply it, as the user wrote it.
struct Stage {
    Mask mask;
    std::optional<cv::Point> anchor;    ///< The centre if empty.
    std::optional<double> divisor = 1;  ///< "auto" if empty.
    double bias = 0;
    bool flip = false;
    Border border = Border::replicate;
    Alpha alpha = Alpha::weight;
    int passes = 1;
    std::optional<Mask> pair;
    bool bypassed = false;
    std::string preset;  ///< What made the mask, as "gaussian:1.5", so that its parameters can still be changed.

    /// Only our own filters weigh colours, and only on a picture with transparency. Elsewhere `weight` is `keep`.
    Pass pass(bool on_transparency = false) const;
    int active_passes() const { return bypassed ? 0 : passes; }

    bool operator==(const Stage&) const = default;
};

/// Throws InputError naming what is out of range.
void validate(const Stage& stage);
void validate(const std::vector<Stage>& stages);
void validate_mask_size(int64_t width, int64_t height);

/// A number, or "auto".
std::optional<double> parse_divisor(std::string_view text);

}  // namespace passlens
