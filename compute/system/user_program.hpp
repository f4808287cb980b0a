#pragma once

#include <map>

#include "base/control.hpp"
#include "system/file_io.hpp"

namespace passlens {

/// A program of the user's, or a compiler, with this process's streams and environment.
struct UserProgram {
    std::vector<std::string> words;                ///< The first is looked for on the PATH.
    std::map<std::string, std::string> variables;  ///< Set on top of the environment.
    bool prints_to_errors = false;                 ///< Its standard output goes to standard error.
};

struct Ending {
    std::optional<int> exit_status;
    std::string cause;  ///< If it did not exit, as in "Segmentation fault".
};

/// Waits for it. Ctrl+C ends only the program; so does the control,
/// which is no error. Throws InputError if it cannot be started.
Ending run_user_program(const UserProgram& program, const Control& control);

/// A new folder that only the user can read. It is removed, with all that is in it, by the destructor.
class TemporaryFolder {
public:
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

}  // namespace passlens
