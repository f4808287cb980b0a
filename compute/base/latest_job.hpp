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
    using Work = std::function<void(std::stop_token)>;

    LatestJob();
    /// Waits for the running job, after asking it to stop.
    ~LatestJob();

    /// Returns whether it took the place of a waiting job.
    bool post(Work work);
    void cancel() { post(nullptr); }
    /// Returns once no job runs or waits.
    void wait();

private:
    void serve(const std::stop_token& closing);

    std::mutex mutex_;
    std::condition_variable_any changed_;
    Work waiting_;
    bool running_ = false;
    std::stop_source stop_running_;
    std::jthread thread_;
};

/// Returns whether the time is up, and not a stop asked for.
inline bool sleep_unless_stopped(const std::stop_token& stop, std::chrono::duration<double> time) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
    return !stop.stop_requested();
}

}  // namespace passlens
