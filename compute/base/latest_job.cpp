#include "base/latest_job.hpp"

#include <utility>

#include "base/errors.hpp"

namespace passlens {

LatestJob::LatestJob() : thread_([this](const std::stop_token& closing) { serve(closing); }) {}

LatestJob::~LatestJob() {
    cancel();
}

bool LatestJob::post(Work work) {
    const std::scoped_lock lock(mutex_);
    stop_running_.request_stop();
    changed_.notify_all();
    return std::exchange(waiting_, std::move(work)) != nullptr;
}

void LatestJob::wait() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !running_ && !waiting_; });
}

void LatestJob::serve(const std::stop_token& closing) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, closing, [&] { return waiting_ != nullptr; })) {
        Work work = std::exchange(waiting_, nullptr);
        stop_running_ = {};
        const std::stop_token stop = stop_running_.get_token();
        running_ = true;
        lock.unlock();
        try {
            work(stop);
        } catch (const Cancelled&) {
            // Its successor is already waiting.
        }
        work = nullptr;
        lock.lock();
        running_ = false;
        changed_.notify_all();
    }
}

}  // namespace passlens
