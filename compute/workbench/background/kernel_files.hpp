#pragma once

#include "background/diagnosis.hpp"

namespace passlens {

/// The headers that a kernel includes, by the names that the diagnosis has for them, with their texts from the disk.
std::map<std::string, std::string> headers_of(Source source, const Diagnosis& diagnosis);

/// The diagnosis's notes on a file. If the launch is a guess, each finding says so.
std::map<int, LineNote> notes_on(const std::string& file, const Diagnosis& diagnosis, std::optional<size_t> selected,
                                 bool is_guessed);

}  // namespace passlens
