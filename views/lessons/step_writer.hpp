#pragma once

#include "canvas/viewpoint.hpp"
#include "lessons/lesson.hpp"

namespace passlens {

/// What is on screen, kept as a step.
struct StepDraft {
    /// `framed` is the part of the image that is in sight, if that is not all of it.
    StepDraft(const Viewpoint& viewpoint, std::optional<cv::Rect> framed);

    Document document;
    Version version;  ///< With the present outcome as its claims.
    std::string notes;
};

/// Adds the step to a lesson, or starts one. Its project, kernel and image go beside it under new names, so that the
/// folder can be handed on.
void append_step(const fs::path& lesson, const StepDraft& draft);

}  // namespace passlens
