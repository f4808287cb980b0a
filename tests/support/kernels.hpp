#pragma once

#include "judging/kernel_verdict.hpp"
#include "support/fixtures.hpp"
#include "support/kinds.hpp"

namespace passlens {

/// For tests of users' kernels.
class Kernels : public testing::Test {
protected:
    /// `project` is the text of a project file that follows its [kernel] heading and file name.
    Document document_of(const std::string& source, const std::string& project, const std::string& file = "k.cl") const;
    KernelJob bind(const std::string& source, const std::string& project, const std::string& file = "k.cl");
    Replay check(const Job& job, Order order = {}) {
        return worker.replay(recording_of(job), {order}, {.time_limit = 120});
    }
    static Output on_cpu(const Job& job) {
        return run_on_device({recording_of(job), "cpu"}, {.time_limit = 240}).outputs[0];
    }

    template <typename Value>
    static std::vector<Value> values_of(const Output& output) {
        const auto* first = reinterpret_cast<const Value*>(result_of(output).data());
        return {first, first + result_of(output).size() / sizeof(Value)};
    }

    Scratch scratch;
    cv::Mat image = noise(37, 23, CV_8U);
    std::vector<Stage> stages;
    ReplayWorker worker;
};

}  // namespace passlens
