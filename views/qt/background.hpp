#pragma once

#include <QObject>

#include "base/control.hpp"
#include "base/latest_job.hpp"

namespace passlens {

/// A panel's slow work, off the interface thread. Only the newest request is answered.
class Background : public QObject {
public:
    using Answer = std::function<void()>;

    explicit Background(std::function<void(const std::string&)> on_failure) : on_failure_(std::move(on_failure)) {}

    /// `work` returns what to do with its result on the interface thread.
    void ask(std::function<Answer(const Control&)> work) {
        job_.post([this, work = std::move(work), request = ++request_](std::stop_token stop) {
            Answer answer;
            try {
                answer = work({std::move(stop)});
            } catch (const std::exception& error) {
                answer = [this, message = message_of(error)] { on_failure_(message); };
            }
            const auto deliver = [this, answer, request] {
                if (request == request_) answer();
            };
            QMetaObject::invokeMethod(this, deliver, Qt::QueuedConnection);
        });
    }

    void cancel() {
        ++request_;
        job_.cancel();
    }

private:
    std::function<void(const std::string&)> on_failure_;
    uint64_t request_ = 0;
    LatestJob job_;
};

}  // namespace passlens
