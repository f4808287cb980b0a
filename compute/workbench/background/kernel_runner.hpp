#pragma once

#include "background/kernel_live.hpp"
#include "background/runner.hpp"

namespace passlens {

/// Runs and diagnoses a user's own kernel. Its frames all come at once, with its story.
class KernelRunner : public Runner {
public:
    /// `on_change` is called on any thread.
    explicit KernelRunner(std::function<void()> on_change) : live_(std::move(on_change)) {}

    void submit(const Document& document, Brief& brief, Outcome& outcome) override;
    void turn_to_frame(const Document& /*document*/, Brief& brief, Outcome& outcome) override {
        collect(brief, outcome);
    }
    void collect(const Brief& brief, Outcome& outcome) override;
    void stop() override { live_.stop(); }
    void explain(int frame, std::optional<cv::Point> pixel) override { live_.explain(frame, pixel); }
    void run_many_times() override { live_.run_many_times(); }

private:
    KernelLive live_;
};

}  // namespace passlens
