#pragma once

#include <functional>
#include <string_view>

namespace passlens {

/// Runs a program's work and gives its exit status. What standard error cannot take is dropped. If standard output
/// could not take everything, the work did not finish. No file gets the number of a stream that was closed.
int run_with_standard_streams(std::string_view program, const std::function<int()>& work);

bool errors_go_to_a_terminal();

}  // namespace passlens
