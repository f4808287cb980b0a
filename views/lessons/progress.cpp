#include "lessons/progress.hpp"

namespace passlens {
namespace {

std::string question_name(const Course& course, Classroom::Position position) {
    const Lesson& lesson = course.lessons.at(position.lesson);
    const std::vector<LessonStep>& steps = lesson.steps;
    const LessonStep& step = steps.at(position.step);
    // Steps that were saved with no title of their own all have the same.
    const auto namesakes = std::ranges::count(std::span(steps).first(position.step), step.title(), &LessonStep::title);
    return fmt::format("{}/{}/{}/{}", lesson.title, step.title(), namesakes, position.version);
}

}  // namespace

void Progress::record(const Course& course, Classroom::Position position) {
    answered_.insert(question_name(course, position));
}

bool Progress::has(const Course& course, Classroom::Position position) const {
    return answered_.contains(question_name(course, position));
}

Progress::Standing Progress::standing_in(const Course& course, size_t lesson) const {
    Standing standing{.resume_at = {lesson}};
    for (const Classroom::Position& position : questions_of(course, lesson)) {
        if (has(course, position))
            ++standing.answered;
        else if (standing.is_complete())
            standing.resume_at = position;
        ++standing.questions;
    }
    return standing;
}

void Progress::forget(const Course& course) {
    for (size_t lesson = 0; lesson < course.lessons.size(); ++lesson)
        for (const Classroom::Position& position : questions_of(course, lesson))
            answered_.erase(question_name(course, position));
}

}  // namespace passlens
