#pragma once

#include "projects/project.hpp"

// The images that a filter is tried on, named as a project names them.
namespace passlens {

/// Whether it may be a still picture that opens with no question: no video, raw buffer, project, kernel or mask.
bool is_listable(const fs::path& path);

/// Those of the files that are, and the images right inside the folders, by name. Throws InputError if there are none.
std::vector<std::string> images_among(const std::vector<fs::path>& paths);

bool is_missing(const std::string& image);

/// The next image after `present` that is not missing, or with a step of -1 the one before. The list is a ring.
std::optional<std::string> next_image(const std::vector<std::string>& images, const std::string& present, int step);

/// If the project's image is a listed one that is missing, turns to the next.
void skip_missing_image(Project& project);

}  // namespace passlens
