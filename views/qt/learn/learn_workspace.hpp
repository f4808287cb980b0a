#pragma once

#include "learn/lesson_panel.hpp"
#include "widgets/workspace.hpp"

namespace passlens {

/// For lessons. It stands above whichever other workspace a step needs, and shows itself while it teaches.
class LearnWorkspace : public Workspace {
public:
    LearnWorkspace(Viewer& viewer, Files& files) : lessons_(new LessonPanel(viewer, files)) {
        add_bar(lessons_, {Level::top, {Mode::learn}});
    }

    LessonPanel& lessons() const { return *lessons_; }

private:
    LessonPanel* lessons_;
};

}  // namespace passlens
