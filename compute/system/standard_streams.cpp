#include "system/standard_streams.hpp"

#include <csignal>
#include <cstdio>
#include <tuple>

#include <fcntl.h>
#include <unistd.h>

#include "base/errors.hpp"

namespace passlens {
namespace {

/// Opened for reading, so that writing fails as it would have.
void occupy_closed_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        if (fcntl(stream, F_GETFD) < 0) std::ignore = open("/dev/null", O_RDONLY);
}

ssize_t write_or_drop(void* /*cookie*/, const char* bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(STDERR_FILENO, bytes + done, size - done);
        if (written <= 0) break;
        done += written;
    }
    return static_cast<ssize_t>(size);
}

}  // namespace

int run_with_standard_streams(std::string_view program, const std::function<int()>& work) {
    occupy_closed_streams();
    // A broken pipe and a limit on file sizes then fail the write, and do not end the process.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    stderr = fopencookie(nullptr, "w", {.write = write_or_drop});  // fmt throws when a write fails.
    std::setvbuf(stderr, nullptr, _IONBF, 0);

    int status = 0;
    try {
        status = work();
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}: {}\n", program, message_of(error));
        status = exit_status_of(error);
    }
    if (std::fflush(stdout) == 0 && !std::ferror(stdout)) return status;
    fmt::print(stderr, "{}: Cannot write to standard output, which is full or closed.\n", program);
    return status == 2 ? 2 : 3;
}

bool errors_go_to_a_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

}  // namespace passlens
