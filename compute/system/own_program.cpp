#include "system/own_program.hpp"

#include <cstring>

#include <unistd.h>

#include "base/errors.hpp"

namespace passlens {

fs::path beside_this_program(std::string_view name) {
    return fs::read_symlink("/proc/self/exe").replace_filename(name);
}

void become_program(std::string_view name, char** arguments) {
    execv(beside_this_program(name).c_str(), arguments);
    throw Incomplete("{} cannot be started: {}", name, std::strerror(errno));
}

}  // namespace passlens
