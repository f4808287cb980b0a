#pragma once

#include <QObject>

#include "base/control.hpp"
#include "base/latest_job.hpp"

namespace passlens {

/// A panel's slow work, off the interface thread. Only the newest request is answered.
class PanelWork : public QObject {
public:
    using Answer = std::function<void()>;

    explicit PanelWork(std::function<void(const std::string&)> on_failure) : on_failure_(std::move(on_failure)) {}

    /// `work` returns what to do with its result on the interface thread.
    void ask(std::function<Answer(const Control&)> work) {
        is_waiting_ = true;
        job_.post([this, work = std::move(work), request = ++request_](std::stop_token stop) {
            Answer answer;
            try {
                answer = work({std::move(stop)});
            } catch (const std::exception& error) {
                answer = [this, message = message_of(error)] { on_failure_(message); };
            }
            const auto deliver = [this, answer, request] {
                if (request != request_) return;
                is_waiting_ = false;
                answer();
            };
            QMetaObject::invokeMethod(this, deliver, Qt::QueuedConnection);
        });
    }

    void cancel() {
        ++request_;
        is_waiting_ = false;
        job_.cancel();
    }

    bool is_waiting() const { return is_waiting_; }

private:
    std::function<void(const std::string&)> on_failure_;
    uint64_t request_ = 0;
    bool is_waiting_ = false;
    LatestJob job_;
};

}  // namespace passlens
