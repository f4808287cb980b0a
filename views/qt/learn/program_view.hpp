#pragma once

#include <QWidget>

#include "widgets/code_view.hpp"
#include "widgets/viewer.hpp"

class QLabel;
class QPushButton;

namespace passlens {

/// A lesson's program beside what its check found. Hidden for a step that has none.
class LessonProgramView : public QWidget {
public:
    explicit LessonProgramView(Session& session);

private:
    void ask_and_run();
    void refresh();

    Session* session_;
    CodeView* source_;
    QLabel* findings_;
    QPushButton* run_;
};

}  // namespace passlens
