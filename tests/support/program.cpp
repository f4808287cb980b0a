#include "support/program.hpp"

#include <sys/wait.h>

#include "base/text.hpp"
#include "support/fixtures.hpp"

namespace passlens {

Ran run_program(const Words& words) {
    const Scratch scratch;
    std::string command = "env";
    for (const std::string& word : words) command += " '" + replaced(word, "'", "'\\''") + "'";
    const int status =
        std::system(fmt::format("{} </dev/null >{} 2>{}", command, scratch / "out", scratch / "err").c_str());
    return {WEXITSTATUS(status), read_file(scratch / "out", "output", 1 << 28),
            read_file(scratch / "err", "output", 1 << 28)};
}

Ran passlens(const Words& arguments, Words prefix) {
    prefix.emplace_back(PASSLENS_PROGRAMS "/passlens");
    prefix.insert(prefix.end(), arguments.begin(), arguments.end());
    return run_program(prefix);
}

}  // namespace passlens
