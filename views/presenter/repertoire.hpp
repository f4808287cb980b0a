#pragma once

#include "canvas/viewpoint.hpp"

namespace passlens {

/// What the stage does differently for passlens's own filter and for a user's kernel.
struct Repertoire {
    Baseline baseline;               ///< What a file opens against.
    std::vector<Arrangement> views;  ///< One key goes round them.
    void (*show_pixel)(Viewpoint&);
    void (*show_controls)(Workbench&);  ///< Between the play button and the slider.
};

const Repertoire& repertoire_of(const Project& project);

}  // namespace passlens
