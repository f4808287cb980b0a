#pragma once

#include "bench/self_test.hpp"

namespace passlens {

struct BenchJob {
    std::string name;
    std::vector<Stage> stages;
};

/// Dense masks from 3x3 to 15x15.
std::vector<BenchJob> standard_jobs();

struct BenchReport {
    std::vector<std::pair<Strategy, SelfTestOutcome>> self_tests;
    std::vector<std::pair<std::string, Measurement>> measurements;
    SharingOutcome sharing;

    /// Whether every strategy that should be right was.
    bool passed() const;
};

/// Verifies and times the strategies (all, if `only` is automatic), and hands over each line of the table when it has
/// it.
BenchReport run_bench(const DeviceInfo& info, const cv::Mat& image, const std::vector<BenchJob>& jobs, Strategy only,
                      const std::function<void(const std::string&)>& print_line, const Control& control = {});

}  // namespace passlens
