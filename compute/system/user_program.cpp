#include "system/user_program.hpp"

#include <csignal>
#include <cstring>

#include <poll.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

namespace passlens {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
    std::vector<char*> pointers;
    for (std::string& text : texts) pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

pid_t spawn_user_program(const UserProgram& program) {
    std::vector<std::string> variables;
    for (const auto& [name, value] : program.variables) variables.push_back(fmt::format("{}={}", name, value));
    for (char** each = environ; *each; ++each)
        if (!program.variables.contains(std::string(*each, std::strcspn(*each, "=")))) variables.emplace_back(*each);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    if (program.prints_to_errors) posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, STDOUT_FILENO);
    // This process ignores some signals, which the program must not inherit.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t usual;
    sigemptyset(&usual);
    for (const int signal : {SIGINT, SIGPIPE, SIGXFSZ}) sigaddset(&usual, signal);
    posix_spawnattr_setsigdefault(&attributes, &usual);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    std::vector<std::string> words = program.words;
    pid_t id = 0;
    std::fflush(stdout);
    const int error = posix_spawnp(&id, words.at(0).c_str(), &files, &attributes, pointers_to(words).data(),
                                   pointers_to(variables).data());
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&attributes);
    if (error == 0) return id;
    const bool is_here = error == ENOENT && words[0].find('/') == std::string::npos && fs::exists(words[0]);
    throw InputError("\"{}\" cannot be started: {}.{}", words[0], std::strerror(error),
                     is_here ? fmt::format(" Write ./{}", words[0]) : "");
}

}  // namespace

Ending run_user_program(const UserProgram& program, const Control& control) {
    const pid_t id = spawn_user_program(program);
    struct sigaction ignore {};
    struct sigaction before {};
    ignore.sa_handler = SIG_IGN;
    sigaction(SIGINT, &ignore, &before);
    pollfd end{static_cast<int>(syscall(SYS_pidfd_open, id, 0)), POLLIN, 0};
    int status = 0;
    bool is_stopped = false;
    while (waitpid(id, &status, WNOHANG) == 0) {
        constexpr int patience_ms = 50;
        poll(&end, 1, patience_ms);
        is_stopped =
            control.stop.stop_requested() || (control.time_limit && control.clock.seconds() > *control.time_limit);
        if (is_stopped) kill(id, SIGKILL);
    }
    close(end.fd);
    sigaction(SIGINT, &before, nullptr);
    if (WIFEXITED(status)) return {WEXITSTATUS(status)};
    return {std::nullopt, is_stopped ? "Stopped at the time limit" : strsignal(WTERMSIG(status))};
}

TemporaryFolder::TemporaryFolder() {
    std::string name = fs::temp_directory_path() / "passlens-XXXXXX";
    if (!mkdtemp(name.data())) throw Incomplete("A temporary folder cannot be made: {}.", std::strerror(errno));
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

}  // namespace passlens
