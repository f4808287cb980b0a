#include "learn/learn_workspace.hpp"

#include "learn/lesson_cards.hpp"
#include "learn/program_view.hpp"

namespace passlens {

LearnWorkspace::LearnWorkspace(Viewer& viewer, Files& files)
    : lessons_(new LessonPanel(viewer, files)), cards_(new LessonCards(*lessons_)) {
    add_bar(lessons_, {Level::top, {Mode::learn}});
    add_panel(new LessonProgramView(viewer.session()), {.title = "Program",
                                                        .icon = "terminal",
                                                        .learn = Berth::left,
                                                        .subject = Subject::program,
                                                        .exhibits = {Exhibit::filter}});
}

}  // namespace passlens
