#pragma once

#include "projects/project.hpp"

// NAME.passlens (docs/project-file.md). Paths in it are relative to its folder.
namespace passlens {

bool is_project_file(const fs::path& path);
bool is_kernel_file(const fs::path& path);

/// `path` gives the folder, and the name for messages.
Project parse_project(std::string_view text, const fs::path& path);
/// With the comments and layout of the text that the project was read from.
std::string project_text(const Project& project, const fs::path& path);

Project read_project(const fs::path& path);

/// The files in which a save would overwrite what another program has written.
struct ForeignEdits {
    bool in_project = false, in_kernel = false;
};

/// `known` is what the project's file held when it was last read or written, if it ever was.
ForeignEdits foreign_edits(const Document& document, const fs::path& path, const std::optional<std::string>& known);

/// An edited kernel is written to its file. A pasted image or a new kernel goes beside the project, under a new name.
/// Returns the document as the file now has it.
Document save_project(Document document, const fs::path& path);

}  // namespace passlens
