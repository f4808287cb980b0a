#pragma once

#include "background/runner.hpp"
#include "canvas/exhibit.hpp"
#include "canvas/view.hpp"
#include "findings/replay_result.hpp"
#include "projects/project.hpp"

// Lessons as data (docs/teaching.md).
namespace passlens {

constexpr std::string_view lesson_ending = ".lesson";

/// How a version is run and looked at.
struct Staging {
    Exhibit exhibit = Exhibit::source;
    View view{.arrangement = Arrangement::side_by_side};
    Order order;
    bool on_device = false;
    int frame = INT_MAX;
    double played = 0;  ///< The share of the playback that has run when it is first shown.
};

struct Replacement {
    std::string old_text, new_text;
};

/// A step as it is posed, or one try at it: something to predict, and what happens.
struct Version {
    std::string title, question, answer;
    std::vector<Replacement> changes;
    std::vector<std::string> claims;
    Staging staging;
    Project project;
    std::string kernel_text;
    std::optional<LessonProgram> program;
    std::vector<Listing> listings;
};

struct LessonStep {
    std::string notes;
    int minutes = 0;                ///< In the running order, which leaves out steps that have none.
    std::vector<Version> versions;  ///< The step as it is posed, and then each try.

    const std::string& title() const { return versions[0].title; }
};

struct Lesson {
    std::string title;
    std::string summary;  ///< One line on what it teaches. It may be empty.
    std::vector<LessonStep> steps;
};

struct Course {
    std::vector<Lesson> lessons;
    bool is_built_in = false;  ///< Only then may its kernels run on a device, or its programs at all, unasked.
};

}  // namespace passlens
