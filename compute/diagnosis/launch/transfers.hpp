#pragma once

#include <memory>

#include "launch/job.hpp"
#include "launch/setting_error.hpp"

namespace passlens {

/// A copy that would leave an allocation. It brings its job, so that the memory view can show why.
class RefusedCopy : public SettingError {
public:
    RefusedCopy(const SettingMistake& mistake, const std::string& title, Job job)
        : SettingError(mistake, title), job_(std::make_shared<const Job>(std::move(job))) {}
    const std::shared_ptr<const Job>& job() const { return job_; }

private:
    std::shared_ptr<const Job> job_;
};

/// Why the copy must not be made, if it must not.
std::optional<std::string> copy_mistake(const Transfer& copy, size_t host_bytes, size_t device_bytes);

/// Throws RefusedCopy if an upload or the read-back has such a mistake.
void check_transfers(const Job& job);

}  // namespace passlens
