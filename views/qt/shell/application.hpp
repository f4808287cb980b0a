#pragma once

#include <functional>

#include "projects/project.hpp"

namespace passlens {

struct WindowOptions {
    std::function<Project()> project;  ///< Called off the interface thread.
    fs::path file;                     ///< What the user named, if anything.
    std::string entry;
    std::string device;
    std::optional<size_t> megabytes;  ///< For kept frames.
    fs::path screenshot;              ///< If given, the window is saved there once it is at rest, and closes.
};

/// Runs the window until it closes, and returns the exit status.
int run_window(const WindowOptions& options);

/// What must be set before a QApplication exists.
void prepare_qt();

}  // namespace passlens
