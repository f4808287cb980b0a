#pragma once

#include <QScrollArea>

#include "documents/files.hpp"
#include "lessons/classroom.hpp"
#include "widgets/viewer.hpp"

class QComboBox;
class QLabel;
class QPushButton;

namespace passlens {

/// The presenter's lessons, in the window.
class LessonPanel : public QWidget {
    Q_OBJECT

public:
    LessonPanel(Viewer& viewer, Files& files);

    const Classroom& classroom() const { return classroom_; }
    /// Each of these asks about unsaved work before it replaces that.
    void go_to(Classroom::Position position);
    void next();
    void previous();
    void open(const fs::path& course);
    void open_built_in();
    /// Throws a student's changes away, as it is meant to.
    void reset();
    /// Asks for the words and the lesson, and adds what is on screen to it.
    void save_step(std::optional<cv::Rect> framed);

Q_SIGNALS:
    /// A question has been posed or answered.
    void moved(Exhibit exhibit);

private:
    void attempt(const std::function<void()>& move);
    void leave_for(const std::function<void()>& move);
    void list_steps();
    void refresh();

    Viewer* viewer_;
    Files* files_;
    Classroom classroom_;
    QComboBox* steps_;
    QLabel *words_, *changes_, *notes_;
    QPushButton* next_;
    std::vector<Classroom::Position> listed_;
    fs::path last_lesson_;
};

}  // namespace passlens
