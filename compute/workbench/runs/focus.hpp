#pragma once

#include "runs/examined_run.hpp"

namespace passlens {

/// What is selected in a run. All that is shown follows from it.
struct Focus {
    size_t process = 0;
    int command = 0;
    std::optional<size_t> finding;
    std::optional<int> buffer;                                  ///< Without it: the one that the command writes.
    bool keeps_buffer = false;                                  ///< Whether it stays when another command is selected.
    std::map<std::pair<size_t, int>, Layout> corrected_shapes;  ///< By process and allocation.
    std::optional<Stage> filter;                                ///< To compare the buffer with.

    /// Starts at the process's first fault, or else its last launch.
    void select_process(const ExaminedRun& run, size_t index);
    void select_command(int index);
    void select_finding(const ExaminedRun& run, size_t index);

    /// One for each allocation.
    std::vector<Layout> shapes(const ExaminedRun& run) const;
};

}  // namespace passlens
