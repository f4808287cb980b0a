#pragma once

#include <map>
#include <mutex>

#include "device/plan.hpp"
#include "system/file_io.hpp"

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
    struct Entry {
        fs::path file;
        std::optional<double> seconds;
    };

    /// Under the lock. The disk is read only the first time.
    Entry& entry_for(const Plan& plan) const;

    std::string device_;
    fs::path folder_;
    mutable std::mutex mutex_;
    mutable std::map<std::string, Entry> known_;
    mutable std::map<std::vector<std::string>, size_t> source_digests_;
};

}  // namespace passlens
