#pragma once

#include "canvas/viewpoint.hpp"
#include "lessons/lesson.hpp"

namespace passlens {

/// Leads a workbench through a course. Each version of a step is first asked, with its results withheld, and then
/// shown. A move that throws, as when an image is missing, changes nothing.
class Classroom {
public:
    struct Position {
        size_t lesson = 0, step = 0, version = 0;

        auto operator<=>(const Position&) const = default;
    };

    /// `posed` is called after each move that replaces the workbench's document.
    Classroom(
        Viewpoint& viewpoint, Course course, std::function<void()> posed = [] {});

    const Course& course() const { return course_; }
    /// Goes to its start.
    void set_course(Course course);
    /// Reads "4" or "4.2", counting from 1. Throws InputError if the course has no such step.
    Position position_named(std::string_view text) const;
    /// Every version in order; with `only_timed`, those of the running order.
    std::vector<Position> positions(bool only_timed) const;

    /// False before the first step, and once another project has been opened.
    bool is_teaching() const { return bench().is_posed(); }
    const Position& position() const { return position_; }
    const Lesson& lesson() const { return course_.lessons[position_.lesson]; }
    const LessonStep& step() const { return lesson().steps[position_.step]; }
    const Version& version() const { return step().versions[position_.version]; }
    bool is_revealed() const { return !bench().is_withheld(); }

    /// "4.2 Watch it happen", with the try's title if it is one.
    std::string heading() const;
    /// The question, or the answer once it is revealed.
    std::string words() const;
    /// What a try changes, as lines that start with - or +.
    std::vector<std::string> change_lines() const;
    std::vector<Listing> listings() const;
    /// While the class predicts, a panel that gives nothing away.
    Exhibit exhibit() const;

    void go_to(Position position, bool revealed = false);
    void reveal() { bench().withhold(false); }
    /// Reveals, or else goes to the next question.
    void next();
    /// Hides the answer, or else goes to the last one.
    void previous();
    /// Back to the step as it was posed, hidden.
    void reset() { go_to({position_.lesson, position_.step}); }

    bool keeps_running_order = false;  ///< Whether next and previous pass by steps that have no minutes.

private:
    Workbench& bench() const { return viewpoint_->bench(); }

    Viewpoint* viewpoint_;
    Course course_;
    Position position_;
    std::function<void()> posed_;
};

}  // namespace passlens
