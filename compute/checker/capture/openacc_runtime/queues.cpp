#include "openacc_runtime/queues.hpp"

namespace passlens::openacc {
namespace {

std::string deed_of(const Directive& user, bool is_write) {
    return fmt::format("{}{} {} it", user.name.empty() ? "the host" : user.name,
                       user.queue == no_queue        ? ""
                       : user.queue == default_queue ? " in the default queue"
                                                     : fmt::format(" in queue {}", user.queue),
                       is_write ? "writes" : "reads");
}

}  // namespace

void Queues::wait(int waiter, int awaited) {
    follow(log_->queue_for(waiter), log_->queue_for(awaited));
}

void Queues::follow(int waiter, int awaited) {
    Clock& clock = clocks_[waiter];
    for (const auto& [queue, ended] : clocks_[awaited]) clock[queue] = std::max(clock[queue], ended);
    if (waiter == no_queue)
        std::erase_if(unawaited_,
                      [&](const auto& uses) { return clock[uses.first] == clocks_[uses.first][uses.first]; });
}

void Queues::wait_for_all(int waiter) {
    for (const auto& [queue, clock] : clocks_) follow(log_->queue_for(waiter), queue);
}

bool Queues::use(const Directive& user, Range range, bool is_write, const std::string& buffer) {
    bool conflicts = false;
    for (auto& [queue, uses] : unawaited_)
        for (const bool wrote : {true, false}) {
            if (queue == user.queue || (!wrote && !is_write)) continue;
            for (const auto& [end, entry] : (wrote ? uses.writes : uses.reads).within(range)) {
                const Use& earlier = entry.value;
                if (conflicts || earlier.number <= std::max(clocks_[user.queue][queue], clocks_[no_queue][queue]))
                    continue;
                conflicts = true;
                // One missing wait leaves much unordered, so a queue is blamed once between the host's waits.
                if (std::exchange(uses.is_blamed, true)) continue;
                log_->report({HostRule::acc_unordered, earlier.buffer,
                              fmt::format("While {}, {}.", deed_of(earlier.user, wrote), deed_of(user, is_write))},
                             earlier.user.stack, {earlier.user.stack});
            }
        }
    if (user.queue != no_queue) {
        Uses& uses = unawaited_[user.queue];
        (is_write ? uses.writes : uses.reads).assign(range, {++clocks_[user.queue][user.queue], user, buffer});
    }
    return conflicts;
}

}  // namespace passlens::openacc
