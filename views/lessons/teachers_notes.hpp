#pragma once

#include "lessons/lesson.hpp"

namespace passlens {

/// The running order with its clock, each step's notes, and what each try changes, as Markdown.
std::string teachers_notes(const Course& course);

}  // namespace passlens
