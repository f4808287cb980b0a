#include "system/pending_file.hpp"

#include <atomic>
#include <csignal>
#include <cstring>
#include <mutex>
#include <random>
#include <set>
#include <thread>
#include <tuple>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/errors.hpp"

namespace passlens {
namespace {

namespace fs = std::filesystem;

constexpr int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
constexpr int max_links = 40;  // As Linux has it.

std::atomic_flag hidden_names_busy;
/// Never destroyed, since a signal may come while the process exits.
std::set<std::string>* const hidden_names = new std::set<std::string>;

void remove_hidden_files_and_end(int signal) {
    // The lock is never released, so no other thread can start a file before the process ends.
    while (hidden_names_busy.test_and_set()) continue;
    for (const std::string& name : *hidden_names) ::unlink(name.c_str());
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

sigset_t ending_signal_set() {
    sigset_t set;
    sigemptyset(&set);
    for (const int signal : ending_signals) sigaddset(&set, signal);
    return set;
}

/// As by nohup. Noted before a driver's own handlers hide it.
const sigset_t ignored_at_start = [] {
    sigset_t set;
    sigemptyset(&set);
    for (const int signal : ending_signals)
        if (struct sigaction old{}; sigaction(signal, nullptr, &old) == 0 && old.sa_handler == SIG_IGN)
            sigaddset(&set, signal);
    return set;
}();

void catch_ending_signals() {
    struct sigaction action {};
    action.sa_handler = remove_hidden_files_and_end;
    action.sa_mask = ending_signal_set();
    for (const int signal : ending_signals)
        if (!sigismember(&ignored_at_start, signal)) sigaction(signal, &action, nullptr);
}

/// Lets this thread change hidden_names, with the handler kept off it and waiting on any other.
class HiddenNamesLock {
public:
    HiddenNamesLock() {
        const sigset_t ending = ending_signal_set();
        pthread_sigmask(SIG_BLOCK, &ending, &old_mask_);
        while (hidden_names_busy.test_and_set()) std::this_thread::yield();
    }

    ~HiddenNamesLock() {
        hidden_names_busy.clear();
        pthread_sigmask(SIG_SETMASK, &old_mask_, nullptr);
    }

private:
    sigset_t old_mask_{};
};

/// The file that a link leads to, even if it does not exist yet.
fs::path behind_links(const fs::path& path) {
    fs::path target = fs::absolute(path);
    std::error_code unreadable;
    for (int links = 0; links < max_links && fs::is_symlink(target, unreadable); ++links)
        target = target.parent_path() / fs::read_symlink(target, unreadable);
    return target;
}

}  // namespace

PendingFile::PendingFile(fs::path path) : path_(std::move(path)), target_(behind_links(path_)) {
    struct stat old {};
    replaces_ = ::stat(target_.c_str(), &old) == 0;
    if (replaces_ && !S_ISREG(old.st_mode)) throw InputError("Cannot write \"{}\": it is not a file.", path_.string());
    if (replaces_ ? ::access(target_.c_str(), W_OK) != 0 : errno != ENOENT) fail(errno);
    static std::once_flag once;
    std::call_once(once, catch_ending_signals);

    // Not named after the process: in a container, a killed one has left its file under the same number.
    hidden_ = target_.parent_path() / fmt::format(".passlens-{:08x}.tmp", std::random_device()());
    const HiddenNamesLock lock;
    descriptor_ = ::open(hidden_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces_ ? 0600 : 0666);
    if (descriptor_ < 0) fail(errno);
    hidden_names->insert(hidden_);
    if (!replaces_) return;
    // Only root may give a file away, and some disks have no owners or modes.
    std::ignore = ::fchown(descriptor_, -1, old.st_gid);
    std::ignore = ::fchown(descriptor_, old.st_uid, -1);
    ::fchmod(descriptor_, old.st_mode);
}

PendingFile::~PendingFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
    ::unlink(hidden_.c_str());
    const HiddenNamesLock lock;
    hidden_names->erase(hidden_);
}

void PendingFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) fail(errno);
        bytes.remove_prefix(std::max<ssize_t>(written, 0));
    }
}

void PendingFile::seek(int64_t offset) {
    if (::lseek(descriptor_, offset, SEEK_SET) < 0) fail(errno);
}

void PendingFile::commit(bool waits_for_disk) {
    if (replaces_ && waits_for_disk && ::fdatasync(descriptor_) != 0) fail(errno);
    // A network disk says that it is full only when the file is closed.
    if (::close(std::exchange(descriptor_, -1)) != 0 || ::rename(hidden_.c_str(), target_.c_str()) != 0) fail(errno);
}

void PendingFile::fail(int cause) const {
    throw InputError("Cannot write \"{}\": {}. Nothing was changed.", path_.string(), std::strerror(cause));
}

}  // namespace passlens
