#pragma once

#include "lessons/classroom.hpp"

namespace passlens {

/// A strip with a segment for each lesson. The present one is wide, and has a segment for each of its questions.
void draw_course_track(const Classroom& classroom, const cv::Rect2d& place);

}  // namespace passlens
