#pragma once

#include <string>
#include <vector>

#include "base/control.hpp"

namespace passlens {

/// Long work, as a progress line names it.
struct Activity {
    std::string name;
    int total = 0;
    std::string unit = "pass";
};

/// What a task has to say while it works. Each is called on the task's thread.
struct TaskEvents {
    using Text = std::function<void(const std::string&)>;

    Text note = [](const std::string&) {};
    Text printed = [](const std::string&) {};  ///< By a kernel.
    /// Returns what is told how much is done, or nothing. That is destroyed when the activity ends.
    std::function<std::function<void(double)>(const Activity&)> started = [](const Activity&) { return nullptr; };

    /// The same control, which reports its progress as this activity's.
    Control following(Control control, const Activity& activity) const {
        control.report = started(activity);
        return control;
    }
};

}  // namespace passlens
