#pragma once

#include "learn/lesson_panel.hpp"
#include "widgets/workspace.hpp"

namespace passlens {

/// For lessons. It stands above whichever other workspace a step needs.
class LearnWorkspace : public Workspace {
public:
    LearnWorkspace(Viewer& viewer, Files& files);

    LessonPanel& lessons() const { return *lessons_; }
    /// The page of all lessons, for when none is posed. The window places it.
    QWidget* cards() const { return cards_; }

private:
    LessonPanel* lessons_;
    QWidget* cards_;
};

}  // namespace passlens
