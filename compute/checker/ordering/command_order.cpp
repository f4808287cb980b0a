#include "ordering/command_order.hpp"

#include <numeric>

namespace passlens {
namespace {

bool touches_memory(const HostCommand& command) {
    const auto& action = command.action;
    const auto* read = std::get_if<ReadBack>(&action);
    // A map is a probe too, but one that the program made.
    return read ? !read->is_probe || !command.name.empty()
                : std::holds_alternative<Copy>(action) || std::holds_alternative<Pattern>(action) ||
                      std::holds_alternative<Enqueue>(action);
}

}  // namespace

CommandOrder::CommandOrder(const std::vector<HostCommand>& commands)
    : commands_(&commands), last_waiter_(commands.size()), awaited_(commands.size()) {
    std::iota(last_waiter_.begin(), last_waiter_.end(), 0);
    for (int index = 0; index < std::ssize(commands); ++index)
        for (const int earlier : commands[index].after) last_waiter_[earlier] = index;
}

void CommandOrder::await(int command) {
    for (std::vector<int> pending{command}; !pending.empty();) {
        const int next = pending.back();
        pending.pop_back();
        if (awaited_[next]) continue;
        awaited_[next] = true;
        pending.insert(pending.end(), (*commands_)[next].after.begin(), (*commands_)[next].after.end());
    }
}

void CommandOrder::advance() {
    if (present_ >= 0 && (*commands_)[present_].blocks) {
        await(present_);
    } else if (present_ >= 0 && last_waiter_[present_] > present_) {
        before_.raise(present_, 1);
        completed_[present_] = std::move(before_);
    }
    ++present_;
    before_ = {};
    for (const int earlier : (*commands_)[present_].after) {
        const auto found = completed_.find(earlier);
        if (found == completed_.end()) continue;
        if (!is_awaited(earlier)) before_.add(found->second);
        if (last_waiter_[earlier] == present_) completed_.erase(found);
    }
}

std::vector<bool> overlapping_commands(const std::vector<HostCommand>& commands) {
    std::vector<bool> overlaps(commands.size());
    CommandOrder order(commands);
    std::vector<int> latest;  // If any earlier command is not before the present one, one of these is not.
    std::vector<int> alone;   // Those that overlap none so far. Each follows the one before.
    for (int index = 0; index < std::ssize(commands); ++index) {
        order.advance();
        if (!touches_memory(commands[index])) continue;
        while (!latest.empty() && order.follows(latest.back())) latest.pop_back();
        for (; !alone.empty() && !order.follows(alone.back()); alone.pop_back()) overlaps[alone.back()] = true;
        overlaps[index] = !latest.empty();
        latest.push_back(index);
        if (!overlaps[index]) alone.push_back(index);
    }
    return overlaps;
}

}  // namespace passlens
