#pragma once

#include <algorithm>

#include "recording/recording.hpp"

namespace passlens {

/// A look of the capture's own at a buffer, which the program did not ask for. A map is a probe too, but has a name.
inline bool is_hidden(const HostCommand& command) {
    const auto* read = std::get_if<ReadBack>(&command.action);
    return read && read->is_probe && command.name.empty();
}

/// The number by which users know a command: from 1, and without the hidden ones.
inline int64_t shown_number(const Recording& recording, int command) {
    return command + 1 - std::count_if(recording.commands.begin(), recording.commands.begin() + command, is_hidden);
}

}  // namespace passlens
