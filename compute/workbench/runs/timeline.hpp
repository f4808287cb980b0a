#pragma once

#include "findings/finding.hpp"
#include "recording/recording.hpp"

namespace passlens {

/// A recording's commands as they are drawn: a column for each, and a lane for each queue.
struct Timeline {
    enum class Kind : uint8_t { launch, transfer, other };
    enum class Flag : uint8_t { none, note, fault };

    struct Stop {
        int command = 0;
        int lane = 0;
        int launch = 0;  ///< Counted from 1; 0 for any other command.
        Kind kind = Kind::other;
        Flag flag = Flag::none;
        std::string verb, object;  ///< "launch 2" and "blur"
    };

    Timeline() = default;
    /// Leaves out the capture's own looks at buffers.
    Timeline(const Recording& recording, const std::vector<Finding>& findings);

    /// The column of this command, or of the nearest before it.
    int column_of(int command) const;
    /// The command some columns away, or at the end of the line.
    int moved(int command, int columns) const;
    /// The last launch, or else the last command.
    int last_launch() const;
    /// What the command does, and where the host asked for it.
    std::string sentence(const Recording& recording, int command) const;
    /// "launch 2 (blur)" or "command 5 (upload)"
    std::string name_of(int command) const;

    std::vector<std::string> lanes;
    std::vector<Stop> stops;
};

/// The device's allocations that a command names, the likeliest to be written first.
std::vector<int> buffers_of(const Recording& recording, int command);

/// The buffer that an allocation is or lies in, and its place there.
PartOf place_in_whole(const Recording& recording, int allocation);

}  // namespace passlens
