#pragma once

namespace passlens {

/// Times recording and checking whole OpenCL programs, beside their own time and Oclgrind's.
void compare_programs_with_peers();

}  // namespace passlens
