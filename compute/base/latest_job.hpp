#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace passlens {

/// A thread for which only the newest job counts: posting asks the running job to stop, and drops a waiting one.
class LatestJob {
public:
    /// May throw Cancelled, but nothing else.
    using Job = std::function<void(std::stop_token)>;

    LatestJob();
    /// Waits for the running job, after asking it to stop.
    ~LatestJob();

    void post(Job job);
    void cancel() { post(nullptr); }
    /// Returns once no job runs or waits.
    void wait();

private:
    void serve(const std::stop_token& closing);

    std::mutex mutex_;
    std::condition_variable_any changed_;
    Job waiting_;
    bool running_ = false;
    std::stop_source stop_running_;
    std::jthread thread_;
};

}  // namespace passlens
