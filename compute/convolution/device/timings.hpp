#pragma once

#include <mutex>

#include "system/file_io.hpp"
#include "device/plan.hpp"

namespace passlens {

/// What plans have really taken on one device, kept from one run of the program to the next. Any thread may call it.
class Timings {
public:
    /// With an empty `folder`, nothing is kept on disk.
    Timings(std::string device, fs::path folder);

    /// Seconds a sample, of a plan like this one. Infinite if its result was wrong.
    std::optional<double> find(const Plan& plan) const;
    void record(const Plan& plan, double seconds_a_sample);

private:
    fs::path file_for(const Plan& plan) const;

    std::string device_;
    fs::path folder_;
    mutable std::mutex mutex_;
    mutable std::map<fs::path, std::optional<double>> known_;
};

}  // namespace passlens
