#pragma once

#include "system/file_io.hpp"

namespace passlens {

bool asks_for_openacc(const std::vector<std::string>& options);

/// What GCC needs after the user's options, so that a program runs on our OpenACC device. May write files in `folder`.
std::vector<std::string> openacc_options(const fs::path& folder);
/// What to give GCC for them: each source, or a copy in `folder` with calls in place of directives that GCC lacks.
std::vector<std::string> openacc_sources(const std::vector<fs::path>& sources, const fs::path& folder);

}  // namespace passlens
