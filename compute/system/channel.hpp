#pragma once

#include <optional>
#include <string>

#include "base/control.hpp"

// Whole messages over a socket. A wait ends with the control's exception, if it has one.
namespace passlens {

/// False if the other side has gone.
bool send_message(int socket, const std::string& message, const Control& control = {});
/// Empty if the other side has gone.
std::optional<std::string> receive_message(int socket, const Control& control = {});

}  // namespace passlens
