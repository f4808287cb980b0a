#include "base/latest_job.hpp"

#include <utility>

#include "base/errors.hpp"

namespace passlens {

LatestJob::LatestJob() : thread_([this](const std::stop_token& closing) { serve(closing); }) {}

LatestJob::~LatestJob() {
    cancel();
}

bool LatestJob::post(Job job) {
    const std::scoped_lock lock(mutex_);
    stop_running_.request_stop();
    changed_.notify_all();
    return std::exchange(waiting_, std::move(job)) != nullptr;
}

void LatestJob::wait() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !running_ && !waiting_; });
}

void LatestJob::serve(const std::stop_token& closing) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, closing, [&] { return waiting_ != nullptr; })) {
        Job job = std::exchange(waiting_, nullptr);
        stop_running_ = {};
        const std::stop_token stop = stop_running_.get_token();
        running_ = true;
        lock.unlock();
        try {
            job(stop);
        } catch (const Cancelled&) {
            // Its successor is already waiting.
        }
        job = nullptr;
        lock.lock();
        running_ = false;
        changed_.notify_all();
    }
}

}  // namespace passlens
