#pragma once

#include "filter/pixels.hpp"
#include "filter/stage.hpp"
#include "projects/kernel_spec.hpp"
#include "recording/signature.hpp"

namespace passlens {

/// Stands for an argument that could not be guessed.
constexpr std::string_view unknown_argument = "?";

struct Guess {
    KernelSpec spec;
    Channels channels = Channels::keep;  ///< What the image must become for this kernel.
    Depth depth = Depth::keep;
    bool needs_mask = false;
    std::vector<std::string> lines;    ///< Every guess, for the user to check.
    std::vector<std::string> unknown;  ///< The parameters that could not be guessed.
};

/// What the user has settled, and a guess must fit.
struct Chosen {
    std::optional<Channels> channels;
    std::optional<Depth> depth;
};

/// A launch from the names and types of an analysed kernel's parameters. `start` gives the file and the options, and
/// `image` is the picture with the chosen channels and depth.
Guess guess_launch(KernelSpec start, const Source& source, const Signature& kernel, Shape image,
                   const std::vector<Stage>& stages, Chosen chosen = {});

/// "-DR={radius}" for a missing macro whose name says what it is.
std::optional<std::string> guess_macro(const std::string& name);

}  // namespace passlens
