#pragma once

#include <span>

#include "base/control.hpp"
#include "projects/project.hpp"
#include "widgets/mode.hpp"

namespace passlens {

/// Something to start from, which is built in.
struct Example {
    Mode mode;
    const char* title;
    Document (*load)();
    int lesson = -1;  ///< In the built-in course, if it stands for one.
};

std::span<const Example> built_in_examples();

/// What its filter or kernel makes of its picture. A kernel runs in the replay, as a GPU might run it.
cv::Mat result_of(const Example& example, const Control& control);

}  // namespace passlens
