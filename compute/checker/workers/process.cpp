#include "workers/process.hpp"

#include <csignal>
#include <cstring>

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "system/file_io.hpp"
#include "system/channel.hpp"

namespace passlens {
namespace {

constexpr off_t max_printed_bytes = 1 << 20;

/// A file in memory that cannot grow, so that an endless printf fills nothing.
int bounded_file() {
    const int file = memfd_create("printed", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (ftruncate(file, max_printed_bytes) == 0) fcntl(file, F_ADD_SEALS, F_SEAL_GROW);
    return file;
}

}  // namespace

WorkerProcess::WorkerProcess(const std::string& program, std::string activity) : activity_(std::move(activity)) {
    std::string path = fs::read_symlink("/proc/self/exe").replace_filename(program);
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw Incomplete("Cannot start a worker: {}.", std::strerror(errno));
    socket_ = ends[0];
    output_ = bounded_file();

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, output_, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, ends[1], worker_socket);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (!std::getenv("PASSLENS_WORKER_LOG"))
        posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    const std::array arguments{path.data(), static_cast<char*>(nullptr)};
    const int error = posix_spawn(&pid_, path.c_str(), &files, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    close(ends[1]);
    if (error == 0) return;
    close(socket_);
    close(output_);
    throw Incomplete("Cannot start \"{}\": {}. Build or install passlens again.", path, std::strerror(error));
}

WorkerProcess::~WorkerProcess() {
    end();
    close(socket_);
    close(output_);
}

int WorkerProcess::end() {
    int status = 0;
    if (!is_alive()) return status;
    kill(pid_, SIGKILL);
    while (waitpid(pid_, &status, 0) < 0 && errno == EINTR) continue;
    pid_ = 0;
    return status;
}

Answer WorkerProcess::ask(const Question& question, const Control& control) {
    std::optional<std::string> reply;
    try {
        if (send_message(socket_, encode(question), control)) reply = receive_message(socket_, control);
    } catch (const Incomplete&) {
        end();
        throw Incomplete("{} did not finish in {:g} s. Look for a loop that never ends, or allow more with --timeout.",
                         activity_, *control.time_limit);
    } catch (const Cancelled&) {
        end();
        throw;
    }
    if (!reply) {
        const int status = end();
        throw Incomplete(
            "{} crashed ({}). Nothing else was harmed.", activity_,
            WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : fmt::format("exit status {}", WEXITSTATUS(status)));
    }
    Answer answer = decode_answer(*reply);
    if (const auto* failure = std::get_if<Failure>(&answer)) {
        if (failure->is_input_error) throw InputError("{}", failure->message);
        throw Incomplete("{}", failure->message);
    }
    return answer;
}

std::string WorkerProcess::printed() const {
    std::string text(std::max<off_t>(lseek(output_, 0, SEEK_CUR), 0), '\0');
    text.resize(std::max<ssize_t>(pread(output_, text.data(), text.size(), 0), 0));
    return text;
}

int serve(const std::function<Answer(const Question&)>& answer) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    while (const auto question = receive_message(worker_socket)) {
        // The parent may have gone before the signal was set, with its question already sent.
        if (char next = 0; recv(worker_socket, &next, 1, MSG_PEEK | MSG_DONTWAIT) == 0) break;
        Answer reply;
        try {
            reply = answer(decode_question(*question));
        } catch (const std::bad_alloc&) {
            reply = Failure{false, "Out of memory. Use a smaller image."};
        } catch (const std::exception& error) {
            reply = Failure{exit_status_of(error) == 2, error.what()};
        }
        std::fflush(stdout);
        if (!send_message(worker_socket, encode(reply))) break;
    }
    std::_Exit(0);  // A kernel may have left the heap unfit for destructors.
}

}  // namespace passlens
