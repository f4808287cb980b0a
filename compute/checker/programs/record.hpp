#pragma once

#include "system/file_io.hpp"
#include "workers/workers.hpp"

namespace passlens {

/// `passlens check SOURCES --options ... -- WORDS`
struct ProgramRequest {
    std::vector<fs::path> sources;     ///< If there are any, they are built first.
    std::vector<std::string> options;  ///< For building them.
    std::vector<std::string> words;    ///< The program and its arguments; with sources, only the arguments.
    bool prints_to_errors = false;
};

/// Runs the user's native code, and gathers what its processes did. Throws InputError if it cannot be built or started.
ProgramRun record_program(const ProgramRequest& request, ReplayWorker& worker, const Control& control);

}  // namespace passlens
