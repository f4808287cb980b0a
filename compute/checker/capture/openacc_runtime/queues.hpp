#pragma once

#include "openacc_runtime/log.hpp"

namespace passlens::openacc {

/// Everything runs at once, in the order issued. This finds what a device would be free to do in another order.
class Queues {
public:
    explicit Queues(Log& log) : log_(&log) {}

    /// `waiter` is a queue, or the host for no_queue.
    void wait(int waiter, int awaited);
    void wait_for_all(int waiter);
    bool is_idle() const { return unawaited_.empty(); }

    /// Reports a conflict, and returns whether there was one. A directive without a name is the host's own access.
    bool use(const Directive& user, Range range, bool is_write, const std::string& buffer);

private:
    /// For each queue, how many of its uses have ended.
    using Clock = std::map<int, uint64_t>;
    struct Use {
        uint64_t number = 0;
        Directive user;
        std::string buffer;
    };
    struct Uses {
        RangeMap<Use> reads, writes;
        bool is_blamed = false;
    };

    void follow(int waiter, int awaited);

    Log* log_;
    std::map<int, Clock> clocks_;
    std::map<int, Uses> unawaited_;
};

}  // namespace passlens::openacc
