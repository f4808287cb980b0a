#pragma once

#include <nlohmann/json.hpp>

namespace passlens {

using Json = nlohmann::ordered_json;

void print_json(const Json& object);
void print_note(std::string_view note);
void print_error(std::string_view message);

}  // namespace passlens
