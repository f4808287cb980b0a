#include "bench/report.hpp"

#include "bench/opencv_peer.hpp"

namespace passlens {
namespace {

std::string outcome_of(const Measurement& measurement) {
    if (!measurement.verdict) return "skipped: " + measurement.refusal;
    if (measurement.seconds_per_pass)
        return fmt::format("{:10.3f} ms a pass   {}", *measurement.seconds_per_pass * 1e3,
                           name_of(measurement.verdict->agreement));
    return fmt::format("{:>20}   {}", "not timed", measurement.verdict->sentence());
}

}  // namespace

std::vector<BenchJob> standard_jobs() {
    std::vector<BenchJob> jobs;
    for (const int size : {3, 7, 15})
        jobs.push_back({fmt::format("dense {0}x{0}, 2 passes", size), {dense_stage(size, 2)}});
    return jobs;
}

bool BenchReport::passed() const {
    const auto failed_test = [](const auto& test) { return !test.second.failure.empty(); };
    const auto failed_job = [](const auto& row) {
        const Measurement& measurement = row.second;
        return measurement.strategy != Strategy::one_launch && measurement.verdict &&
               measurement.verdict->agreement == Agreement::differs;
    };
    return std::ranges::none_of(self_tests, failed_test) && std::ranges::none_of(measurements, failed_job);
}

BenchReport run_bench(const DeviceInfo& info, const cv::Mat& image, const std::vector<BenchJob>& jobs, Strategy only,
                      const std::function<void(const std::string&)>& print_line, const Control& control) {
    BenchReport report;
    std::vector<Strategy> strategies(std::begin(right_strategies), std::end(right_strategies));
    strategies.push_back(Strategy::one_launch);
    if (only != Strategy::automatic) strategies = {only};
    print_line(fmt::format("{} ({}, {})\n\nSelf-test", info.name, info.kind(), info.platform));

    // The self-test runs the generic programs and the jobs the special ones, so both are verified.
    const auto generic = std::make_shared<Device>(info);
    for (const Strategy strategy : strategies) {
        if (strategy == Strategy::one_launch || (strategy == Strategy::image && info.limits.image_sides[0] == 0))
            continue;
        control.check();
        const SelfTestOutcome& outcome = report.self_tests.emplace_back(strategy, self_test(generic, strategy)).second;
        print_line(fmt::format("  {:18}{}", name_of(strategy),
                               outcome.failure.empty() ? fmt::format("{} cases agree with the reference", outcome.cases)
                                                       : "FAILED on " + outcome.failure));
    }

    const auto special = std::make_shared<Device>(info, DeviceOptions{.specialise = Specialise::always});
    const ScannedPicture scanned(image);
    for (const BenchJob& job : jobs) {
        print_line(fmt::format("\n{}, {}", Shape::of(image).text(), job.name));
        const Chain chain(job.stages);
        for (const Chain applied = scanned.chain(job.stages, only); const Chain::Span& span : applied.spans())
            if (only == Strategy::automatic)
                tune(special, image, span.pass, scanned.is_tame_in(applied, span), control);
        if (chain.last_frame() > 0 &&
            std::ranges::none_of(job.stages, [](const Stage& stage) { return stage.pair.has_value(); })) {
            const PeerRun peer = run_opencv(image, chain, control);
            print_line(fmt::format("  {:18}{:10.3f} ms a pass   {}", "OpenCV", peer.seconds / chain.last_frame() * 1e3,
                                   peer.call));
        }
        for (const Strategy strategy : strategies) {
            Measurement measurement = measure(special, scanned, job.stages, strategy, control);
            measurement.reference.release();
            print_line(fmt::format("  {:18}{}", name_of(strategy), outcome_of(measurement)));
            report.measurements.emplace_back(job.name, measurement);
        }
    }

    report.sharing = try_gl_sharing(info, image);
    print_line(fmt::format("\nCL-GL sharing: {} ({})", report.sharing.works ? "works" : "not available",
                           report.sharing.detail));
    return report;
}

}  // namespace passlens
