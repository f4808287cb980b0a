#include "command_line/output.hpp"

#include <fmt/format.h>

namespace passlens {

void print_json(const Json& object) {
    // File names need not be UTF-8.
    fmt::print("{}\n", object.dump(2, ' ', false, Json::error_handler_t::replace));
}

void print_note(std::string_view note) {
    fmt::print(stderr, "note: {}\n", note);
}

void print_error(std::string_view message) {
    fmt::print(stderr, "passlens: {}\n", message);
}

}  // namespace passlens
