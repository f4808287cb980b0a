#include "learn/lesson_shelf.hpp"

#include <QSettings>

#include "lessons/lesson_file.hpp"
#include "widgets/qt_text.hpp"

namespace passlens {
namespace {

constexpr auto answered_key = "lessons/answered";

Progress stored_progress() {
    std::set<std::string> answered;
    for (const QString& name : QSettings().value(answered_key).toStringList()) answered.insert(name.toStdString());
    return Progress(answered);
}

}  // namespace

LessonShelf::LessonShelf() : progress_(stored_progress()) {}

const Course& LessonShelf::course() {
    if (!course_) course_ = built_in_course();
    return *course_;
}

void LessonShelf::offer(Course course) {
    course_ = std::move(course);
    Q_EMIT changed();
}

void LessonShelf::record(Classroom::Position answered) {
    if (!progress_.has(course(), answered))
        update_progress([&](Progress& progress) { progress.record(course(), answered); });
}

void LessonShelf::forget_progress() {
    update_progress([&](Progress& progress) { progress.forget(course()); });
}

void LessonShelf::update_progress(const std::function<void(Progress&)>& change) {
    progress_ = stored_progress();  // Another window may have added to it.
    change(progress_);
    QStringList names;
    for (const std::string& name : progress_.answered()) names << qt(name);
    QSettings().setValue(answered_key, names);
    Q_EMIT changed();
}

}  // namespace passlens
