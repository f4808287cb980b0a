#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <stop_token>

#include "base/errors.hpp"

namespace passlens {

class Stopwatch {
public:
    double seconds() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// How a caller follows and ends long work.
struct Control {
    std::stop_token stop;
    std::optional<double> time_limit;                ///< Seconds from this value's creation.
    std::function<void(double passes_done)> report;  ///< May be empty.
    Stopwatch clock;
    double patience = 0.15;  ///< Seconds of work that a device may be given between two checks.

    void check() const {
        if (stop.stop_requested()) throw Cancelled();
        if (time_limit && clock.seconds() > *time_limit)
            throw Incomplete("Not finished after {:g} s. Allow more time with --timeout.", *time_limit);
    }

    void reached(double passes_done) const {
        if (report) report(passes_done);
    }

    /// For side work, which should stop when this does but not move its progress.
    Control silent() const { return {stop, time_limit, {}, clock, patience}; }
};

}  // namespace passlens
