#pragma once

#include <QWidget>

#include "widgets/code_view.hpp"
#include "widgets/viewer.hpp"

class QLabel;
class QPushButton;

namespace passlens {

/// A lesson's program above what its check found.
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
