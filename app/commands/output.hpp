#pragma once

#include <nlohmann/json.hpp>

#include "tasks/events.hpp"

namespace passlens {

using Json = nlohmann::ordered_json;

void print_json(const Json& object);
void print_note(std::string_view note);
void print_error(std::string_view message);

/// Notes and progress go to standard error. What a kernel prints goes to standard output, unless that is for JSON.
TaskEvents terminal_events(bool json);

}  // namespace passlens
