#pragma once

#include "lessons/lesson.hpp"

namespace passlens {

/// How the picture, the filter, the launch and the schedule differ, such as "Groups of 8×8 instead of 16×16."
std::vector<std::string> setting_sentences(const Version& before, const Version& after);

}  // namespace passlens
