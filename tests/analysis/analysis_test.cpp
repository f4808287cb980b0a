#include "analysis/mask_analysis.hpp"
#include "analysis/picture_analysis.hpp"
#include "support/fixtures.hpp"
#include "support/oracle.hpp"
#include "support/property.hpp"

namespace passlens {
namespace {

TEST(Analysis, TheEffectiveMaskIsTheResponseToAnImpulse) {
    for_seeds(25, [](uint64_t seed) {
        std::vector stages{RandomCase(seed, CV_32F, false).stage, RandomCase(seed + 1, CV_32F, true).stage};
        for (Stage& stage : stages) {
            stage.bias = 0;
            stage.border = Border::zero;
            stage.passes = stage.mask.weights.size() > 50 ? 1 : stage.passes;
        }
        const EffectiveMask effective = *effective_mask(Chain(stages));
        // A correlation turns the mask round.
        cv::Mat response = cv::Mat::zeros(effective.size, CV_32F);
        response.at<float>(cv::Point(effective.size) - cv::Point(1, 1) - effective.anchor) = 1;
        for (const Stage& stage : stages) response = oracle(response, stage);
        cv::flip(response, response, -1);
        response.convertTo(response, CV_64F);
        RC_ASSERT(cv::norm(response, effective.weights) <= 1e-5 * cv::norm(response));
    });
}

TEST(Analysis, RankFactorsAndGainAreTheTextbooks) {
    const MaskFacts sobel = facts_of(stage_from("sobel").pass());
    ASSERT_EQ(sobel.rank, 1);
    EXPECT_NEAR(sobel.column[1] * sobel.row[2], 2, 1e-9);
    EXPECT_EQ(facts_of(stage_from("laplacian").pass()).rank, 2);
    const cv::Mat gain = frequency_response(Chain({stage_from("[1 2 1]/4", 3)}));
    for (int x = 0; x < gain.cols; ++x)
        EXPECT_NEAR(gain.at<double>(5, x), std::pow(std::cos(CV_PI * (x / (gain.cols - 1.0) - 0.5)), 6), 1e-9);
    EXPECT_TRUE(blow_up_warning(Chain({stage_from("sharpen", 5)})));
    EXPECT_FALSE(blow_up_warning(Chain({stage_from("box", 10'000)})));
}

TEST(Analysis, APixelsArithmeticEndsAtItsValue) {
    for_seeds(80, [](uint64_t seed) {
        RandomCase sample(seed, CV_8U, true, 12);
        sample.stage.passes = 1;
        const cv::Point pixel(seed % sample.image.cols, seed / 16 % sample.image.rows);
        const std::vector<double> wanted = samples_at(oracle(sample.image, sample.stage), pixel);
        for (int channel = 0; channel < sample.image.channels(); ++channel)
            RC_ASSERT(arithmetic_at(sample.image, sample.stage.pass(), pixel, channel).result == wanted[channel]);
    });
}

TEST(Analysis, CountsClippedPixelsAndMeasuresARegion) {
    const cv::Mat ramp = (cv::Mat_<uint8_t>(1, 4) << 10, 40, 100, 200);
    EXPECT_THAT(clipped_shares(ramp, Chain({stage_from("[2]", 3)}), 64, {}), testing::ElementsAre(0.25, 0.5, 0.75));
    const Measurements measured = measure_region(ramp, ramp + 5, {1, 0, 2, 1}, 0);
    EXPECT_EQ(measured.channels[0].mean, 70);
    EXPECT_EQ(measured.channels[0].deviation, 30);
    EXPECT_THAT(measured.channels[0].profile, testing::ElementsAre(40, 100));
    EXPECT_EQ(measured.max_error, 5);
    EXPECT_NEAR(*measured.psnr, cv::PSNR(ramp, ramp + 5), 1e-9);
}

}  // namespace
}  // namespace passlens
