#pragma once

#include <mutex>

#include "background/runner.hpp"
#include "base/latest_job.hpp"

namespace passlens {

/// Judges a picture that another program wrote, and looks for causes, as `diff --result` does.
class ForeignRunner : public Runner {
public:
    /// `on_change` is called on any thread.
    explicit ForeignRunner(std::function<void()> on_change) : on_change_(std::move(on_change)) {}

    void submit(const Document& document, Brief& brief, Outcome& outcome) override;
    void turn_to_frame(const Document& /*document*/, Brief& brief, Outcome& outcome) override {
        collect(brief, outcome);
    }
    void collect(const Brief& brief, Outcome& outcome) override;
    void stop() override;

private:
    void judge(Task task, const Brief& brief, Outcome& outcome);
    void publish(const Outcome& outcome);

    std::function<void()> on_change_;
    std::mutex mutex_;
    Outcome newest_;
    std::shared_ptr<TaskTools> tools_ = std::make_shared<TaskTools>();
    LatestJob thread_;
};

}  // namespace passlens
