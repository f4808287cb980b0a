#include "bench/self_test.hpp"

#include "bench/headless_gl.hpp"
#include "compare/judge.hpp"
#include "device/gl_sharing.hpp"
#include "filter/samples.hpp"

namespace passlens {
namespace {

constexpr Depth all_depths[] = {Depth::u8, Depth::u16, Depth::f32};

cv::Mat awkward_image(cv::RNG& random, int channels, Depth depth) {
    cv::Mat image(random.uniform(1, 40), random.uniform(1, 70), CV_8UC(channels));
    random.fill(image, cv::RNG::UNIFORM, 0, 256);
    return converted(image, Channels::keep, depth);
}

/// Low rank gets a product of a column and a row, and the transform a mask that is large enough.
Stage awkward_stage(cv::RNG& random, Border border, Strategy strategy) {
    const int least = strategy == Strategy::transform ? 8 : 1;
    cv::Mat_<int> weights(random.uniform(least, least + 6), random.uniform(least, least + 6));
    random.fill(weights, cv::RNG::UNIFORM, -2, 7);
    Stage stage{.mask = {weights.cols, weights.rows, {}}, .border = border, .passes = 2};
    for (int y = 0; y < weights.rows; ++y)
        for (int x = 0; x < weights.cols; ++x)
            stage.mask.weights.push_back(strategy == Strategy::low_rank ? (weights(y, 0) + 3) * (weights(0, x) | 1)
                                                                        : weights(y, x));
    stage.divisor = std::max(1.0, stage.mask.sum());
    stage.anchor = {random.uniform(0, stage.mask.width), random.uniform(0, stage.mask.height)};
    return stage;
}

}  // namespace

SelfTestOutcome self_test(const std::shared_ptr<Device>& device, Strategy strategy) {
    SelfTestOutcome outcome;
    cv::RNG random(1);
    for (const Depth depth : all_depths)
        for (size_t border = 0; border < std::size(Names<Border>::words); ++border) {
            const cv::Mat image = awkward_image(random, 1 + outcome.cases++ % 4, depth);
            const Chain chain({awkward_stage(random, static_cast<Border>(border), strategy)});
            Pipeline pipeline(device, image);
            pipeline.set_filter(chain, strategy);
            Judge judge(image, subject_of(pipeline));
            judge.set_chain(chain);
            const Verdict verdict = judge.compare(chain.last_frame(), pipeline.picture(chain.last_frame()), {}).verdict;
            if (verdict.agreement != Agreement::differs) continue;
            outcome.failure = fmt::format("{}, border {}. {}", Shape::of(image).text(), Names<Border>::words[border],
                                          verdict.sentence());
            return outcome;
        }
    return outcome;
}

SharingOutcome try_gl_sharing(const DeviceInfo& info, const cv::Mat& image) {
    try {
        const HeadlessGl context;
        GlSharing sharing;
        const auto device = sharing.open(info, {});
        std::vector<std::string> times;
        for (const Depth depth : all_depths) {
            const cv::Mat input = converted(image, Channels::keep, depth);
            Pipeline pipeline(device, input);
            const DeviceFrame frame = pipeline.frame(0);
            const auto texture = sharing.present(pipeline, frame);
            if (!texture) return {false, "the image is larger than the largest texture"};
            if (!identical(read_texture(*texture), input))
                return {false, fmt::format("a frame of {} arrived changed", name_of(depth))};
            const double seconds = best_seconds([&] { sharing.present(pipeline, frame); }, 0.05);
            times.push_back(fmt::format("{} {:.3f} ms", name_of(depth), seconds * 1e3));
        }
        return {true, fmt::format("{}", fmt::join(times, ", "))};
    } catch (const Incomplete& error) {
        return {false, error.what()};
    }
}

}  // namespace passlens
