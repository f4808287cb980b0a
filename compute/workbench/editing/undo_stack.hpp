#pragma once

#include <string>
#include <vector>

#include "base/control.hpp"

namespace passlens {

/// The values that something has had, for undo and redo.
template <typename Value>
class UndoStack {
public:
    explicit UndoStack(Value first = {}) : values_{std::move(first)} {}

    const Value& now() const { return values_[position_]; }
    bool can_undo() const { return position_ > 0; }
    bool can_redo() const { return position_ + 1 < values_.size(); }

    /// Quick edits with the same `gesture`, as in a drag, are one step.
    void push(Value value, const std::string& gesture = {}) {
        const bool continues = !gesture.empty() && gesture == gesture_ && since_edit_.seconds() < gesture_seconds;
        values_.resize(position_ + (continues ? 0 : 1));
        values_.push_back(std::move(value));
        if (values_.size() > max_steps) values_.erase(values_.begin());
        position_ = values_.size() - 1;
        gesture_ = gesture;
        since_edit_ = {};
    }

    void undo() { move_to(can_undo() ? position_ - 1 : position_); }
    void redo() { move_to(can_redo() ? position_ + 1 : position_); }

    template <typename Change>
    void amend_now(const Change& change) {
        change(values_[position_]);
    }

    /// Rewrites every value, for a change that is no edit.
    template <typename Change>
    void amend_all(const Change& change) {
        for (Value& value : values_) change(value);
    }

private:
    static constexpr size_t max_steps = 500;
    static constexpr double gesture_seconds = 1;

    void move_to(size_t position) {
        position_ = position;
        gesture_.clear();
    }

    std::vector<Value> values_;
    size_t position_ = 0;
    std::string gesture_;
    Stopwatch since_edit_;
};

}  // namespace passlens
