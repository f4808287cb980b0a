#pragma once

#include <set>

#include "lessons/classroom.hpp"

namespace passlens {

/// The questions whose answers a student has seen. They are known by their titles, so that the record outlasts a
/// change in the order of lessons or steps.
class Progress {
public:
    /// How far one lesson has come.
    struct Standing {
        size_t answered = 0, questions = 0;
        Classroom::Position resume_at;  ///< Its first open question, or else its start.

        bool is_complete() const { return answered == questions; }
    };

    explicit Progress(std::set<std::string> answered = {}) : answered_(std::move(answered)) {}

    const std::set<std::string>& answered() const { return answered_; }
    void record(const Course& course, Classroom::Position position);
    bool has(const Course& course, Classroom::Position position) const;
    Standing standing_in(const Course& course, size_t lesson) const;
    void forget(const Course& course);

private:
    std::set<std::string> answered_;
};

}  // namespace passlens
