#pragma once

#include "lessons/classroom.hpp"

namespace passlens {

/// For the teacher alone: this question with its answer, the notes, the next question, and the clock.
void draw_notes_page(const Classroom& classroom, double seconds_taught, const cv::Rect2d& all);

}  // namespace passlens
