#pragma once

#include <memory>

#include "background/snapshot.hpp"
#include "device/shared_texture.hpp"
#include "explain/story.hpp"

namespace passlens {

/// A picture to draw: from its shared texture if it has one.
struct Layer {
    cv::Mat pixels;
    std::shared_ptr<const SharedTexture> texture;

    std::optional<std::pair<Preview, Shape>>
        part;  ///< In place of both: all that there is yet of a picture of this shape.

    bool empty() const { return !texture && pixels.empty() && !part; }
    Shape shape() const { return texture ? texture->shape() : part ? part->second : Shape::of(pixels); }
};

/// An outline, in image pixels, that the toolkit draws.
struct Box {
    enum Kind { group, active_group, halo };
    cv::Rect rect;
    Kind kind = group;
};

/// What a colour of an overlay means.
struct Swatch {
    cv::Vec4b colour;
    std::string text;
};

struct Pane {
    std::string title;
    std::string source;  ///< What computed it.
    Layer picture;
    cv::Mat other;  ///< What a difference or a wipe holds `picture` against.
    bool is_difference = false;
    double max_error = 0;        ///< For a difference, in the image's units.
    std::optional<double> wipe;  ///< Left of this share of the pane's width, `other` shows.
    bool outdated = false;
    cv::Mat overlay;                 ///< RGBA.
    cv::Mat colours, other_colours;  ///< For a `picture` or `other` that holds luminance only.
    std::optional<GroupGrid> grid;
    std::vector<Box> boxes;
    cv::Mat list;                        ///< If the picture is a bar chart: its values, as doubles.
    size_t known_pixels = SIZE_MAX;      ///< Pixels after this many, in reading order, have no value to show.
    bool is_rounding = false;            ///< The difference is one that rounding explains.
    std::optional<double> signed_reach;  ///< If the picture is in false colour: the value at each end of the scale.
    std::array<std::string, 2> sides;    ///< A word for each side of the wipe.
    std::vector<Swatch> key;

    bool shows_no_difference() const { return is_difference && !picture.empty() && max_error == 0; }
};

}  // namespace passlens
