#pragma once

#include <QObject>

#include "lessons/progress.hpp"

namespace passlens {

/// The course on offer and the student's progress, which is remembered from one start to the next.
class LessonShelf : public QObject {
    Q_OBJECT

public:
    LessonShelf();

    /// The built-in one, unless another has been offered.
    const Course& course();
    void offer(Course course);

    const Progress& progress() const { return progress_; }
    void record(Classroom::Position answered);
    /// Of this course only.
    void forget_progress();

Q_SIGNALS:
    void changed();

private:
    void update_progress(const std::function<void(Progress&)>& change);

    std::optional<Course> course_;  ///< Read when it is first wanted, to keep the window's start quick.
    Progress progress_;
};

}  // namespace passlens
