#pragma once

#include "lessons/lesson.hpp"

namespace passlens {

Course built_in_course();

/// One .lesson file, or all in a folder, in the order of their names. Throws InputError with the file and the line.
Course read_course(const fs::path& path);

/// Whether read_course is the reader for it.
bool is_course(const fs::path& path);

}  // namespace passlens
