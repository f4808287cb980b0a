#pragma once

#include "background/runner.hpp"
#include "base/latest_job.hpp"

namespace passlens {

/// Builds, runs and checks a lesson's program on the document's picture, and judges what it saves by the stages.
class ProgramRunner : public Runner {
public:
    explicit ProgramRunner(std::function<void()> on_change) : on_change_(std::move(on_change)) {}

    void submit(const Document& document, Brief& brief, Outcome& outcome) override;
    void turn_to_frame(const Document& /*document*/, Brief& brief, Outcome& outcome) override {
        collect(brief, outcome);
    }
    void collect(const Brief& brief, Outcome& outcome) override;
    void stop() override { thread_.cancel(); }

private:
    std::function<void()> on_change_;
    std::mutex mutex_;
    Outcome newest_;
    LatestJob thread_;
};

}  // namespace passlens
