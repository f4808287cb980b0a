#pragma once

#include <nlohmann/json.hpp>

#include "base/control.hpp"

namespace passlens {

using Json = nlohmann::ordered_json;

void print_json(const Json& object);
void print_note(std::string_view note);

/// A line on a terminal that follows long work, and is gone when the work is. Silent anywhere else.
class ProgressLine {
public:
    /// Becomes the control's `report` while it lives.
    ProgressLine(Control& control, std::string activity, int total, std::string unit = "pass");
    ~ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

private:
    void show(double done);

    Control* control_;
    std::string activity_;
    int total_;
    std::string unit_;
    Stopwatch clock_;
    double shown_at_ = 0;
};

}  // namespace passlens
