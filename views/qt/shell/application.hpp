#pragma once

#include <functional>

#include "programs/record.hpp"
#include "projects/project.hpp"

namespace passlens {

struct WindowOptions {
    std::function<Project()> project;  ///< Called off the interface thread.
    fs::path file;                     ///< What the user named, if anything.
    std::string entry;
    std::string device;
    std::optional<size_t> megabytes;        ///< For kept frames.
    fs::path screenshot;                    ///< If given, the window is saved there once it is at rest, and closes.
    std::optional<ProgramRequest> program;  ///< To run and record at once.
    bool shows_start_page = false;
    std::optional<Stage> filter;  ///< To compare a program's buffers with.

    /// Whether it starts on a program or a recording.
    bool is_for_a_run() const;
};

/// Runs the window until it closes, and returns the exit status.
int run_window(const WindowOptions& options);

/// What must be set before a QApplication exists.
void prepare_qt();

}  // namespace passlens
