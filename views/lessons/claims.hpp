#pragma once

#include "canvas/viewpoint.hpp"
#include "lessons/lesson.hpp"

namespace passlens {

/// The verdicts, faults and causes of settled results, in the words of a step's `expect`. A refusal without its
/// reason holds of any refusal.
std::vector<std::string> outcome_of(const Workbench& bench, bool gives_reasons = true);

/// Runs every version of a lesson's steps, with no window. Returns a line for each claim that does not hold.
std::vector<std::string> rehearse(const Course& course, size_t lesson, const std::string& device);

}  // namespace passlens
