#pragma once

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/control.hpp"

namespace passlens {

/// Exit statuses of `timeout` and of a shell.
constexpr int timed_out = 124, not_found = 127;

struct Cost {
    double seconds = 0;

    int status = 0;
};

/// Of a whole process, whose output is dropped.
inline Cost cost_of(std::vector<std::string> words) {
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_WRONLY, 0);
    const Stopwatch clock;
    pid_t child = 0;
    int status = not_found << 8;

    if (posix_spawnp(&child, arguments[0], &files, nullptr, arguments.data(), environ) == 0) waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&files);
    return {clock.seconds(), WEXITSTATUS(status)};
}

}  // namespace passlens
