#pragma once

#include "launch/job.hpp"
#include "projects/project.hpp"

// A kernel's launch in words.
namespace passlens {

/// Whether the launch is still as passlens guessed it. An edit of it, or confirm_launch, makes it the user's.
bool is_guessed(const Document& document);
void confirm_launch(Document& document);

/// "blur() runs once on 640x480 RGB bytes, in groups of 16x16, with a 5x5 mask". `job` is the project's.
std::string launch_sentence(const Project& project, const Job& job);

/// What goes with the findings of a guessed launch. Empty for any other.
std::string guess_warning(const Document& document, const Job& job);

/// How the second project's launch and filter differ from the first's, a sentence each.
std::vector<std::string> launch_changes(const Project& before, const Project& after);

}  // namespace passlens
