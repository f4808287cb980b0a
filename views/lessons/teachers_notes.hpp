#pragma once

#include "lessons/lesson.hpp"

namespace passlens {

/// The running order with its clock, and then each step's notes, as Markdown.
std::string teachers_notes(const Course& course);

}  // namespace passlens
