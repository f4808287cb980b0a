// passlens beside its peers, in one run. Usage: peer_bench [IMAGE]
#include <opencv2/imgproc.hpp>

#include "bench/measure.hpp"
#include "compare/judge.hpp"
#include "files/image_reader.hpp"
#include "filter/samples.hpp"
#include "replay_bench.hpp"

namespace passlens {
namespace {

constexpr int passes = 10;

/// filter2D uses one core, so each core gets a band. A band reads its neighbours' rows, so the result is whole.
void filter_on_all_cores(const cv::Mat& image, cv::Mat& result, const cv::Mat& weights) {
    const int bands = cv::getNumberOfCPUs();
    cv::parallel_for_(cv::Range(0, bands), [&](const cv::Range& range) {
        const cv::Range rows(image.rows * range.start / bands, image.rows * range.end / bands);
        cv::filter2D(image.rowRange(rows), result.rowRange(rows), -1, weights, {-1, -1}, 0, cv::BORDER_REPLICATE);
    });
}

double opencv_seconds(const cv::Mat& image, const Stage& stage) {
    const Pass pass = stage.pass();
    cv::Mat weights;
    cv::Mat(pass.mask.weights).reshape(1, pass.mask.height).convertTo(weights, CV_32F, 1 / pass.divisor);
    cv::Mat result(image.size(), image.type());
    filter_on_all_cores(image, result, weights);
    Judge judge(image, {});
    judge.set_chain(Chain({stage}));
    const Verdict verdict = judge.compare(1, result, {}).verdict;
    if (verdict.agreement == Agreement::differs) throw Incomplete("OpenCV's result is wrong. {}", verdict.sentence());
    return best_seconds([&] { filter_on_all_cores(image, result, weights); }, 1);
}

void compare_with_peers(const cv::Mat& image) {
    const auto device = std::make_shared<Device>(choose_device(""), DeviceOptions{.specialise = Specialise::always});
    fmt::print("{} on {}, {} cores, OpenCV {}. Milliseconds a pass, borders included.\n\n", Shape::of(image).text(),
               device->info().name, cv::getNumberOfCPUs(), CV_VERSION);
    fmt::print("| Dense mask | OpenCV | passlens | Ratio |\n| --- | --- | --- | --- |\n");
    for (const int size : {3, 5, 7, 15, 31}) {
        const Measurement ours = measure(device, image, {dense_stage(size, passes)}, Strategy::automatic);
        if (!ours.seconds_per_pass)
            throw Incomplete("{}{}", ours.refusal, ours.verdict ? ours.verdict->sentence() : "");
        const double theirs = opencv_seconds(image, dense_stage(size));
        fmt::print("| {0}x{0} | {1:.2f} | {2:.2f} | {3:.1f}x |\n", size, theirs * 1e3, *ours.seconds_per_pass * 1e3,
                   theirs / *ours.seconds_per_pass);
    }
}

}  // namespace
}  // namespace passlens

int main(int argc, char** argv) {
    using namespace passlens;
    try {
        const cv::Size size(1920, 1080);
        cv::Mat image;
        cv::resize(argc > 1 ? read_image(argv[1]).pixels : sample_image("chart", size), image, size, 0, 0,
                   cv::INTER_CUBIC);
        compare_with_peers(converted(image, Channels::rgb, Depth::u8));
        fmt::print("\n");
        compare_replay_with_peers();
        return 0;
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", message_of(error));
        return exit_status_of(error);
    }
}
