#pragma once

#include "lessons/lesson.hpp"

namespace passlens {

/// A line of code that a try takes out or puts in, or a sentence on what it makes the host do.
struct ChangeLine {
    enum Kind { removed, added, sentence };

    Kind kind;
    std::string text;

    std::string_view sign() const { return std::array{"-", "+", ""}[kind]; }
    bool operator==(const ChangeLine&) const = default;
};

/// The code first. It compares the two versions themselves, so nothing of the project file's syntax shows.
std::vector<ChangeLine> changes_between(const Version& posed, const Version& tried);

}  // namespace passlens
