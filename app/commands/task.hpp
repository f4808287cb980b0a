#pragma once

#include "commands/options.hpp"
#include "judging/kernel_verdict.hpp"

namespace passlens {

/// What run, diff and check start from.
struct Task {
    Control control;
    Venue venue;
    ReplayWorker worker;
    Document document;
    cv::Mat input;
    std::optional<KernelJob> kernel;  ///< If the user's own code runs.
    std::vector<std::string> guesses;

    /// Loads the document, and guesses, prints and saves a kernel's launch as the flags ask.
    explicit Task(const Options& options, bool runs_on_device = true);
};

/// What to say of an input, of which `page` was read.
std::vector<std::string> notes_on(const Picture& picture, const Options& options, int page);

/// Passes on what a kernel printed: to standard output, unless that is for JSON.
void show_printed(const Output& output, const Options& options);

}  // namespace passlens
