#include "filter/alpha.hpp"

#include <cfloat>

#include "analysis/picture_analysis.hpp"
#include "compare/judge.hpp"
#include "device/pipeline.hpp"
#include "judging/strategy_replay.hpp"
#include "reference/reference.hpp"
#include "support/fixtures.hpp"
#include "support/oracle.hpp"
#include "support/property.hpp"

namespace passlens {
namespace {

void set_alpha(cv::Mat region, double share) {
    cv::insertChannel(cv::Mat(region.size(), region.depth(), share * full_scale(region.depth())), region,
                      region.channels() - 1);
}

/// A random job on a picture with opaque, hidden and translucent parts.
RandomCase translucent_case(uint64_t seed) {
    const int depth = std::array{CV_8U, CV_16U, CV_32F}[seed % 3];
    RandomCase job(seed, depth, seed % 2 == 0);
    job.image = noise(job.image.cols + 3, job.image.rows + 1, CV_MAKETYPE(depth, seed % 4 == 1 ? 2 : 4), seed + 1);
    set_alpha(job.image.colRange(0, job.image.cols / 3), 0);
    set_alpha(job.image.colRange(job.image.cols * 2 / 3, job.image.cols), 1);
    job.stage.mask = job.stage.mask.resized(std::max(job.stage.mask.width, 2), job.stage.mask.height);
    for (double& weight : job.stage.mask.weights) weight = seed % 5 < 2 ? std::abs(weight) : weight;
    if (seed % 7 == 0) job.stage.pair = job.stage.mask.flipped();
    job.stage.divisor = std::ceil(job.stage.mask.absolute_sum()) + 1;
    job.stage.alpha = Alpha::weight;
    job.stage.passes = depth == CV_32F ? 2 : 1;
    return job;
}

/// A bias takes floats into the hundreds, where one rounding alone is 1.5e-5.
double one_step(const cv::Mat& image) {
    return image.depth() == CV_32F ? std::max(2e-5, 4 * FLT_EPSILON * cv::norm(image, cv::NORM_INF)) : 1;
}

cv::Mat weighted(const cv::Mat& image, const Stage& stage, Strategy strategy = Strategy::automatic,
                 const std::shared_ptr<Device>& device = test_device()) {
    Pipeline pipeline(device, image);
    pipeline.set_filter(pipeline.input().chain({stage}, strategy), strategy);
    return pipeline.picture(stage.passes);
}

TEST(WeightedColours, TheReferenceAndTheDeviceFollowTheOracle) {
    for_seeds(60, [](uint64_t seed) {
        const RandomCase job = translucent_case(seed);
        RC_LOG() << job.text();
        const cv::Mat wanted = oracle(job.image, job.stage, true);
        RC_ASSERT(same_pixels(reference_result(job.image, Chain({job.stage}, true)), wanted, one_step(wanted)));
        RC_ASSERT(same_pixels(weighted(job.image, job.stage), wanted, one_step(wanted)));
    });
}

TEST(WeightedColours, AreJudgedRightAndIndependentChannelsWrong) {
    for_seeds(40, [](uint64_t seed) {
        const RandomCase job = translucent_case(seed);
        RC_LOG() << job.text();
        Judge judge(job.image, {});
        judge.set_chain(Chain({job.stage}, true));
        RC_ASSERT(judge.compare(job.stage.passes, weighted(job.image, job.stage), {}).verdict.agreement !=
                  Agreement::differs);
        const cv::Mat plain = oracle(job.image, job.stage);
        if (!same_pixels(plain, oracle(job.image, job.stage, true), full_scale(plain.depth()) / 50))
            RC_ASSERT(judge.compare(job.stage.passes, plain, {}).verdict.agreement == Agreement::differs);
    });
}

TEST(WeightedColours, HiddenColoursReachNoVisiblePixel) {
    cv::Mat logo(40, 40, CV_32FC4, cv::Scalar(NAN, 1e9, -3, 0));
    const cv::Rect shape(10, 10, 20, 20);
    logo(shape) = cv::Scalar(1, 0.5, 0.25, 1);
    for (const char* mask : {"gaussian:2", "box:21", "sharpen", "unsharp:2", "disc:9"}) {
        EXPECT_TRUE(same_pixels(weighted(logo, stage_from(mask, 2))(shape), logo(shape), 1e-5)) << mask;
        Judge judge(logo, {});
        judge.set_chain(Chain({stage_from(mask)}, true));
        EXPECT_TRUE(judge.compare(1, weighted(logo, stage_from(mask)), {}).verdict.matches()) << mask;
    }
    EXPECT_TRUE(
        same_pixels(weighted(logo, stage_from("sobel"))(shape), cv::Mat(shape.size(), CV_32FC4, {0, 0, 0, 1}), 1e-5));
}

TEST(WeightedColours, AnEvenAlphaChangesNothingAndOpaqueWindowsKeepTheirTies) {
    cv::Mat image = noise(60, 40, CV_8UC4);
    for (const char* mask : {"binomial", "sharpen", "box"}) {
        set_alpha(image, 0.4);
        EXPECT_TRUE(same_pixels(weighted(image, stage_from(mask)), oracle(image, stage_from(mask)), 1)) << mask;
        set_alpha(image.colRange(5, 60), 1);
        EXPECT_TRUE(same_pixels(weighted(image, stage_from(mask)).colRange(6, 60),
                                oracle(image, stage_from(mask)).colRange(6, 60)))
            << mask;
    }
}

TEST(WeightedColours, EveryStrategyAndTheReplayAgreeAcrossBands) {
    DeviceInfo small = test_device()->info();
    small.limits.memory_bytes = 1 << 20;
    const cv::Mat image = noise(70, 150, CV_8UC4);
    const Stage stage = stage_from("unsharp:1.5", 1, Border::wrap);
    const cv::Mat wanted = oracle(image, stage, true);
    for (const Strategy strategy : {Strategy::direct, Strategy::gpu, Strategy::cpu, Strategy::low_rank})
        EXPECT_TRUE(same_pixels(weighted(image, stage, strategy, std::make_shared<Device>(small)), wanted, 1))
            << name_of(strategy);
    ReplayWorker worker;
    EXPECT_TRUE(same_pixels(replay_strategy(image, {stage}, Strategy::direct, {}, worker, {}).picture, wanted, 1));
    for (const cv::Point pixel : {cv::Point(0, 0), cv::Point(33, 70)})
        EXPECT_EQ(arithmetic_at(image, stage.pass(true), pixel, 1).result, wanted.at<cv::Vec4b>(pixel)[1]);
}

}  // namespace
}  // namespace passlens
