#include "suite.hpp"

#include <ranges>
#include <regex>

#include "bench/measure.hpp"
#include "device/choice.hpp"
#include "outside_peers.hpp"
#include "reference/reference.hpp"

namespace passlens {
namespace {

constexpr auto peak_kernel = R"(
kernel void peak(global TYPE* out, float weight) {
    TYPE sums[12];
    for (int r = 0; r < 12; ++r) sums[r] = r;
    for (int step = 0; step < STEPS; ++step)
        _Pragma("unroll") for (int r = 0; r < 12; ++r) sums[r] = sums[r] * weight + weight;
    for (int r = 1; r < 12; ++r) sums[0] += sums[r];
    out[get_global_id(0)] = sums[0];
})";

double multiply_adds_a_second(const Device& device) {
    const DeviceLimits& limits = device.info().limits;
    const int lanes = limits.is_cpu ? limits.float_lanes : 1;
    const int steps = limits.is_cpu ? 200'000 : 4000;
    const size_t group = limits.is_cpu ? 1 : 128;
    const size_t items = limits.compute_units * group * 32;
    cl::Program program(device.context(), peak_kernel);
    program.build(fmt::format("-DTYPE=float{} -DSTEPS={}", lanes > 1 ? std::to_string(lanes) : "", steps).c_str());
    cl::Kernel kernel(program, "peak");
    const cl::Buffer out = device.new_buffer("The sums", items * lanes * sizeof(float));
    kernel.setArg(0, out);
    kernel.setArg(1, 0.5F);
    const cl::CommandQueue queue = device.new_queue();
    const auto run = [&] {
        device.launch(queue, kernel, {{items}, {group}});
        queue.finish();
    };
    run();
    return 12.0 * lanes * steps * static_cast<double>(items) / best_seconds(run);
}

/// A CPU device copies on one core only, so there it is done by hand on all.
double copy_seconds(const Device& device, const cv::Mat& image) {
    if (device.info().limits.is_cpu) {
        cv::Mat copy = image.clone();
        const auto band = [&](const cv::Range& rows) { image.rowRange(rows).copyTo(copy.rowRange(rows)); };
        return best_seconds([&] { cv::parallel_for_(cv::Range(0, image.rows), band, cv::getNumberOfCPUs()); }, 0.1);
    }
    const size_t bytes = Shape::of(image).bytes();
    const std::array buffers{device.new_buffer("A copy", bytes), device.new_buffer("A copy", bytes)};
    const cl::CommandQueue queue = device.new_queue();
    return best_seconds([&] {
               for (int turn = 0; turn < 10; ++turn)
                   queue.enqueueCopyBuffer(buffers[turn % 2], buffers[1 - turn % 2], 0, 0, bytes);
               queue.finish();
           }) /
           10;
}

/// Peers promise less than passlens: OpenCV's 8-bit Gaussian has weights of 8 bits, and each pass may round otherwise.
void check_peer(const PeerRun& run, const cv::Mat& reference, const SpeedCase& job) {
    const double gain = job.stage.mask.absolute_sum() / job.stage.pass().divisor;
    const double one_pass = reference.depth() == CV_32F ? 2e-5 : run.call == "GaussianBlur" ? 4 : 1;
    const double allowed = one_pass * (2 * std::sqrt(job.stage.passes) - 1) * std::pow(gain, job.stage.passes - 1);
    if (const double error = cv::norm(run.picture, reference, cv::NORM_INF); !(error <= allowed))
        throw Incomplete("{} is off by {} on {}.", run.call, error, job.name());
}

class Means {
public:
    void add(const std::string& group, double ratio) { ratios_[group].push_back(ratio); }
    void print() const {
        fmt::print("\n| From 1 megapixel up | Cases | Geometric mean | Worst |\n| --- | --- | --- | --- |\n");
        for (const auto& [group, ratios] : ratios_) {
            cv::Mat logarithms;
            cv::log(ratios, logarithms);
            fmt::print("| {} | {} | {:.2f}x | {:.2f}x |\n", group, ratios.size(), std::exp(cv::mean(logarithms)[0]),
                       std::ranges::min(ratios));
        }
    }

private:
    std::map<std::string, std::vector<double>> ratios_;
};

void compare_strategies(const std::shared_ptr<Device>& device, const SpeedCase& job, const cv::Mat& image,
                        Means& means) {
    const Chain chain({job.stage});
    const auto seconds_of = [&](Strategy strategy) {
        Pipeline pipeline(device, image);
        pipeline.set_filter(chain, strategy);
        pipeline.frame(chain.last_frame());
        return std::pair(pipeline.strategy_used(), best_run(pipeline, chain, {}, 0.06) / job.stage.passes);
    };
    std::map<Strategy, double> times;
    std::string row;
    const DeviceLimits& limits = device->info().limits;
    const double likeliest = contenders(job.shape, job.stage.pass(), true, limits)[0].cost;
    for (const Strategy strategy :
         {Strategy::gpu, Strategy::cpu, Strategy::fused, Strategy::low_rank, Strategy::transform})
        try {
            const Plan plan = plan_pass({strategy, true}, job.shape, job.stage.pass(), limits);
            if (plan.cost < 6 * likeliest &&
                (strategy != Strategy::fused || std::min(plan.fused_passes, job.stage.passes) > 1))
                times[strategy] = DBL_MAX;
        } catch (const InputError&) {
            continue;
        }
    // By turns, so that a busy moment does not fall on one alone.
    for (int turn = 0; turn < 4; ++turn)
        for (auto& [strategy, seconds] : times) seconds = std::min(seconds, seconds_of(strategy).second);
    for (const auto& [strategy, seconds] : times)
        row += fmt::format(" {} {:.2f} ms;", name_of(strategy), seconds * 1e3);
    const double best = std::ranges::min(std::views::values(times));
    for (const char* when :
         {"auto by its estimates, against the best", "auto once it has measured, against the best"}) {
        Pipeline pipeline(device, image);
        pipeline.set_filter(chain, Strategy::automatic);
        const Strategy chosen = pipeline.strategy_used();
        const double seconds = times.contains(chosen) ? times[chosen] : seconds_of(chosen).second;
        if (image.total() >= 1'000'000) means.add(when, best / seconds);
        row += fmt::format(" auto {} {:.2f}x", name_of(chosen), best / seconds);
        tune(device, image, job.stage.pass(), true, {});
    }
    fmt::print("| {} |{} |\n", job.name(), row);
}

}  // namespace

void run_suite(const SuiteOptions& options) {
    // With no cache, so that earlier measurements choose nothing.
    const auto device = std::make_shared<Device>(choose_device(options.device),
                                                 DeviceOptions{.specialise = Specialise::always, .cache = {}});
    const double peak = multiply_adds_a_second(*device);
    fmt::print("{}, {} cores, OpenCV {}, seed {}. The multiply-add peak is {:.0f} G/s.\n", device->info().name,
               cv::getNumberOfCPUs(), CV_VERSION, options.seed, peak / 1e9);
    const std::vector<OutsidePeer> peers = outside_peers(device->info().is_gpu);
    if (!options.strategies)
        fmt::print("\n| Mask | Image | Border | Passes | Strategy | ms a pass | Of the limit | OpenCV | {} |\n|{}\n",
                   device->info().is_gpu ? "Best GPU peer" : "Halide",
                   fmt::join(std::vector<std::string>(9, " --- |"), ""));
    Means means;
    for (const SpeedCase& job : speed_cases(options.seed, device->info().is_gpu)) {
        if (!std::regex_search(job.name(), std::regex(options.match))) continue;
        const cv::Mat image = job.image();
        std::fflush(stdout);
        if (options.strategies) {
            compare_strategies(device, job, image, means);
            continue;
        }
        if (device->info().is_gpu) tune(device, image, job.stage.pass(), true, {});
        const Measurement ours = measure(device, image, {job.stage}, Strategy::automatic);
        if (!ours.seconds_per_pass)
            throw Incomplete("{}: {}{}", job.name(), ours.refusal, ours.verdict ? ours.verdict->sentence() : "");
        const double seconds = *ours.seconds_per_pass * job.stage.passes;
        const PeerRun opencv = run_opencv(image, Chain({job.stage}));
        check_peer(opencv, ours.reference, job);
        std::optional<PeerRun> rival;
        for (const OutsidePeer& peer : peers)
            if (const auto run = run_outside(peer, job, image)) {
                check_peer(*run, ours.reference, job);
                if (!rival || run->seconds < rival->seconds) rival = run;
            }
        const double sums =
            cv::countNonZero(job.stage.mask.weights) * static_cast<double>(image.total() * image.channels()) / peak;
        const double copy = copy_seconds(*device, image);
        fmt::print("| {} | {} | {:.3g} | {:.0f}% {} | {:.1f}x {} | {} |\n", job.name(), name_of(ours.used),
                   *ours.seconds_per_pass * 1e3, 100 * std::max(sums, copy) / *ours.seconds_per_pass,
                   sums > copy ? "peak" : "copy", opencv.seconds / seconds, opencv.call,
                   rival ? fmt::format("{:.2f}x", rival->seconds / seconds) : "");
        if (image.total() < 1'000'000) continue;
        const bool is_special =
            job.stage.mask.width == 3 || job.kind == MaskKind::box || job.kind == MaskKind::gaussian;
        means.add("OpenCV, the whole suite", opencv.seconds / seconds);
        if (is_special || job.kind == MaskKind::dense)
            means.add(is_special ? "OpenCV, 3x3, box and Gaussian" : "OpenCV, dense from 5x5",
                      opencv.seconds / seconds);
        if (rival)
            means.add(device->info().is_gpu ? "The best GPU peer" : "Halide, the whole suite",
                      rival->seconds / seconds);
    }
    means.print();
}

void compare_fusing(const SuiteOptions& options) {
    const auto device = std::make_shared<Device>(choose_device(options.device));
    const SpeedCase job{MaskKind::dense, {7680, 4320, 1, CV_32F}, dense_stage(3, 16)};
    const cv::Mat image = job.image();
    const Chain chain({job.stage});
    std::vector<PeerRun> runs;
    for (const Strategy strategy : {Strategy::cpu, Strategy::fused}) {
        Pipeline pipeline(device, image);
        pipeline.set_filter(chain, strategy);
        runs.push_back({pipeline.picture(16), best_run(pipeline, chain, {}, 1)});
    }
    if (!identical(runs[0].picture, runs[1].picture)) throw Incomplete("Fusing changed the pixels.");
    fmt::print(
        "16 passes of 3x3 on {}: {:.0f} ms with a launch a pass, {:.0f} ms fused, with the same pixels: {:.2f}x.\n",
        job.shape.text(), runs[0].seconds * 1e3, runs[1].seconds * 1e3, runs[0].seconds / runs[1].seconds);
}

}  // namespace passlens
