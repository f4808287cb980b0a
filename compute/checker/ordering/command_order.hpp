#pragma once

#include "ordering/knowledge.hpp"
#include "recording/recording.hpp"

namespace passlens {

/// Which of the host's commands end before which begin, by their queues, events and the host's waits.
class CommandOrder {
public:
    /// The commands must outlive it.
    explicit CommandOrder(const std::vector<HostCommand>& commands);

    /// Goes on to the next command, from the first.
    void advance();
    /// Whether an earlier command ends before the present one begins.
    bool follows(int earlier) const { return is_awaited(earlier) || before_.at(earlier) != 0; }
    /// Whether the host has waited for it, so that every command from now on follows it.
    bool is_awaited(int earlier) const { return awaited_[earlier]; }

private:
    void await(int command);

    const std::vector<HostCommand>* commands_;
    std::vector<int> last_waiter_;  ///< By command: the last that names it, or itself.
    /// Kept apart from the rest, since joining it to each command's knowledge would take time by the run's length.
    std::vector<bool> awaited_;
    std::map<int, Knowledge> completed_;  ///< All that has ended when a command has, while others may still name it.
    Knowledge before_;
    int present_ = -1;
};

/// For each command: whether it is one of a pair that touch memory, and that nothing orders.
std::vector<bool> overlapping_commands(const std::vector<HostCommand>& commands);

}  // namespace passlens
