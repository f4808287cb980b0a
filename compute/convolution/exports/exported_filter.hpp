#pragma once

#include "filter/pixels.hpp"
#include "filter/stage.hpp"

namespace passlens {

/// The part of a project that an export holds.
struct ExportedFilter {
    std::vector<Stage> stages;
    Channels channels = Channels::keep;
    Depth depth = Depth::keep;
    Light light = Light::encoded;
    bool luminance_only = false;
};

}  // namespace passlens
