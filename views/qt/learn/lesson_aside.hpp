#pragma once

#include <QTextBrowser>

#include "lessons/try_changes.hpp"

namespace passlens {

/// Beside a lesson's words: what a try changes, or the teacher's notes. It hides while it has neither.
class LessonAside : public QTextBrowser {
public:
    LessonAside();

    void show_lines(std::vector<ChangeLine> lines);

private:
    void write_lines();

    std::vector<ChangeLine> lines_;
};

}  // namespace passlens
