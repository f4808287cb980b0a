#pragma once

#include <string>
#include <vector>

#include "filter/limits.hpp"
#include "filter/pixels.hpp"
#include "filter/stage.hpp"
#include "filter/strategy.hpp"

namespace passlens {

/// Mirrors Pass in kernels/pass.h.
struct PassArguments {
    int32_t width, height, channels;
    int32_t mask_width, mask_height, anchor_x, anchor_y;
    int32_t border, keeps_alpha;
    int32_t first_row, end_row;
    int32_t passes;
    int32_t chunk_width, chunk_height;
    float start;
    float divisor, reciprocal, rounder;
};

/// Names a program: files of kernels/, in order, and build options.
struct ProgramSource {
    std::vector<std::string> files;
    std::string options;

    std::string text() const;
    auto operator<=>(const ProgramSource&) const = default;
};

/// The build options that kernels/pass.h needs for samples of an OpenCV depth.
std::string sample_options(int depth);

/// How a strategy runs one pass, as plain data. The kernel takes (in, out, weights, arguments), and then its tile if
/// it has one.
struct Plan {
    Strategy strategy = Strategy::direct;
    Shape shape;
    std::string kernel;
    ProgramSource generic;     ///< Serves every mask size.
    std::string size_options;  ///< Added to make the program for this size alone.
    PassArguments arguments{};
    std::vector<float> weights;

    std::array<size_t, 2> group{1, 1};  ///< In work-items.
    cv::Size group_output{1, 1};        ///< The samples and rows that one group writes.
    size_t fixed_items = 0;             ///< If not 0, this many work-items share the rows among themselves.
    size_t local_tile_bytes = 0;
    size_t global_tile_bytes = 0;

    ProgramSource special() const { return {generic.files, generic.options + size_options}; }
    bool uses_images() const { return strategy == Strategy::image; }
    bool fuses_passes() const { return strategy == Strategy::one_launch; }
    std::vector<size_t> range_for(int rows) const;
};

/// Throws InputError if the strategy cannot run this on a device with these limits.
Plan plan_pass(Strategy strategy, Shape shape, const Pass& pass, const DeviceLimits& limits);

}  // namespace passlens
