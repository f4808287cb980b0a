#include "system/channel.hpp"

#include <poll.h>
#include <sys/socket.h>

namespace passlens {
namespace {

constexpr int patience_milliseconds = 10;
constexpr uint64_t max_message_bytes = uint64_t{8} << 30;

/// Calls `move` with the bytes done so far, until all are.
bool transfer(int socket, short event, size_t bytes, const Control& control, const auto& move) {
    const bool watchful = control.time_limit || control.stop.stop_possible();
    for (size_t done = 0; done < bytes;) {
        control.check();
        pollfd ready{socket, event, 0};
        if (poll(&ready, 1, watchful ? patience_milliseconds : -1) <= 0) continue;
        const ssize_t moved = move(done);
        if (moved == 0 || (moved < 0 && errno != EAGAIN && errno != EINTR)) return false;
        done += std::max<ssize_t>(moved, 0);
    }
    return true;
}

bool send_bytes(int socket, const void* data, size_t bytes, const Control& control) {
    return transfer(socket, POLLOUT, bytes, control, [&](size_t done) {
        return send(socket, static_cast<const char*>(data) + done, bytes - done, MSG_NOSIGNAL | MSG_DONTWAIT);
    });
}

bool receive_bytes(int socket, void* data, size_t bytes, const Control& control) {
    return transfer(socket, POLLIN, bytes, control, [&](size_t done) {
        return recv(socket, static_cast<char*>(data) + done, bytes - done, MSG_DONTWAIT);
    });
}

}  // namespace

bool send_message(int socket, const std::string& message, const Control& control) {
    const uint64_t length = message.size();
    return send_bytes(socket, &length, sizeof length, control) && send_bytes(socket, message.data(), length, control);
}

std::optional<std::string> receive_message(int socket, const Control& control) {
    uint64_t length = 0;
    if (!receive_bytes(socket, &length, sizeof length, control) || length > max_message_bytes) return std::nullopt;
    std::string message(length, '\0');
    return receive_bytes(socket, message.data(), length, control) ? std::optional(std::move(message)) : std::nullopt;
}

}  // namespace passlens
