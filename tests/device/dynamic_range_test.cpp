// On floats, a pixel's accuracy must not depend on what lies outside its window.
#include "bench/measure.hpp"
#include "device/pipeline.hpp"
#include "support/fixtures.hpp"
#include "support/oracle.hpp"
#include "support/property.hpp"

namespace passlens {
namespace {

/// Dim noise with a black patch and some lamps, which are too wide for the picture to count as wild.
cv::Mat night_scene(uint64_t seed, int channels) {
    cv::RNG random(seed + 1);
    cv::Mat scene = noise(random.uniform(60, 110), random.uniform(70, 100), CV_32FC(channels), seed + 1);
    scene.convertTo(scene, CV_32F, 1e-4, 1e-4);
    scene(cv::Rect(scene.cols - 36, scene.rows - 36, 36, 36)) = cv::Scalar::all(0);
    for (int lamp = 0; lamp < 2; ++lamp)
        scene(cv::Rect(random.uniform(0, 20), random.uniform(0, 30), 6, 6)) = cv::Scalar::all(random.uniform(1.0, 1e3));
    return scene;
}

/// The largest error, as a share of the sum of the magnitudes of the products in its own window.
double worst_error(const cv::Mat& scene, Stage stage, Strategy strategy) {
    Pipeline pipeline(test_device(), scene);
    pipeline.set_filter(Chain({stage}), strategy);
    const cv::Mat error = cv::abs(pipeline.picture(stage.passes) - oracle(scene, stage));
    stage.divisor = stage.pass().divisor;
    for (double& weight : stage.mask.weights) weight = std::abs(weight);
    return cv::norm(error.reshape(1) / (oracle(scene, stage).reshape(1) + 1e-30), cv::NORM_INF);
}

TEST(DynamicRange, EachPixelIsAccurateRelativeToItsOwnWindow) {
    for_seeds(14, [](uint64_t seed) {
        const auto [mask, strategy] =
            std::array{std::pair("disc:11", Strategy::transform),   std::pair("disc:11", Strategy::automatic),
                       std::pair("box:25", Strategy::low_rank),     std::pair("box:25", Strategy::transform),
                       std::pair("dog:2", Strategy::low_rank),      std::pair("unsharp:2.5", Strategy::low_rank),
                       std::pair("gaussian:3", Strategy::automatic)}[seed % 7];
        const Stage stage = stage_from(mask, 1 + static_cast<int>(seed / 7 % 2), static_cast<Border>(seed / 14 % 6));
        RC_LOG() << mask << ", " << name_of(strategy) << ", " << name_of(stage.border);
        RC_ASSERT(worst_error(night_scene(seed, 1), stage, strategy) < 1e-4);
    });
}

TEST(DynamicRange, HoldsForEveryShortCutOnColourPictures) {
    const cv::Mat scene = night_scene(5, 3);
    EXPECT_LT(worst_error(scene, stage_from("box:19"), Strategy::low_rank), 1e-4);
    EXPECT_LT(worst_error(scene, dense_stage(13), Strategy::transform), 1e-4);
}

}  // namespace
}  // namespace passlens
