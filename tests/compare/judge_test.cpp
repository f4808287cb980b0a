#include "compare/judge.hpp"

#include <opencv2/imgproc.hpp>

#include "support/fixtures.hpp"
#include "support/oracle.hpp"
#include "support/property.hpp"

namespace passlens {
namespace {

Verdict verdict_on(const cv::Mat& input, const Stage& stage, const cv::Mat& picture, const Subject& subject = {}) {
    Judge judge(input, subject);
    judge.set_chain(Chain({stage}));
    return judge.compare(stage.passes, picture, {}).verdict;
}

/// Another program's honest single-precision result.
cv::Mat in_floats(cv::Mat image, const Stage& stage) {
    const Pass pass = stage.pass();
    cv::Mat weights;
    cv::Mat(pass.mask.weights).reshape(1, pass.mask.height).convertTo(weights, CV_32F, 1 / pass.divisor);
    image = image.clone();
    for (int done = 0; done < stage.passes; ++done)
        cv::filter2D(image.clone(), image, -1, weights, pass.anchor, pass.bias, cv::BORDER_REPLICATE);
    return image;
}

TEST(Judge, HonestFloatArithmeticNeverDiffers) {
    int rounded = 0;
    for_seeds(150, [&](uint64_t seed) {
        RandomCase job(seed, std::array{CV_8U, CV_16U, CV_32F}[seed % 3], seed % 2 == 0);
        RC_PRE(job.stage.mask.weights.size() < 50);
        job.stage.border = Border::replicate;
        job.stage.alpha = Alpha::filter;
        const Agreement agreement = verdict_on(job.image, job.stage, in_floats(job.image, job.stage)).agreement;
        RC_ASSERT(agreement != Agreement::differs);
        rounded += agreement == Agreement::rounding;
    });
    EXPECT_GT(rounded, 20);
}

TEST(Judge, OffByOneIsRoundingOnlyAtATie) {
    const cv::Mat input = (cv::Mat_<uchar>(1, 2) << 5, 8);
    const Stage half = stage_from("[1]/2");
    const cv::Mat tipped = (cv::Mat_<uchar>(1, 2) << 3, 4);
    EXPECT_EQ(verdict_on(input, half, (cv::Mat_<uchar>(1, 2) << 2, 4)).agreement, Agreement::equal);
    EXPECT_EQ(verdict_on(input, half, tipped).agreement, Agreement::rounding);
    EXPECT_EQ(verdict_on(input, half, (cv::Mat_<uchar>(1, 2) << 2, 5)).agreement, Agreement::differs);
    EXPECT_EQ(verdict_on(input, half, tipped, {.promises_exact = true}).agreement, Agreement::differs);
}

TEST(Judge, TheBoundFollowsTheSizeOfTheValues) {
    for (const double scale : {1e-12, 1.0, 1e12}) {
        const cv::Mat input = noise(20, 20, CV_32F) * scale;
        const Stage blur = stage_from("box");
        cv::Mat picture = in_floats(input, blur);
        EXPECT_EQ(verdict_on(input, blur, picture).agreement, Agreement::rounding) << scale;
        picture.at<float>(7, 3) *= 1.0001F;
        EXPECT_EQ(verdict_on(input, blur, picture).agreement, Agreement::differs) << scale;
    }
}

TEST(Judge, AStrayNanDiffersAndAnInheritedOneDoesNot) {
    cv::Mat input = noise(20, 20, CV_32FC2);
    input.at<cv::Vec2f>(5, 5) = {NAN, NAN};
    Stage blur = stage_from("box", 2);
    blur.alpha = Alpha::keep;
    cv::Mat picture = oracle(input, blur);
    picture.at<cv::Vec2f>(0, 0)[0] *= 1 + FLT_EPSILON;
    EXPECT_EQ(verdict_on(input, blur, picture).agreement, Agreement::rounding);
    picture.at<cv::Vec2f>(15, 15)[0] = NAN;
    EXPECT_EQ(verdict_on(input, blur, picture).agreement, Agreement::differs);
}

TEST(Judge, NamesTheFirstPassThatDiffers) {
    const cv::Mat input = noise(30, 20, CV_8UC3);
    const auto faulty_in_pass_three = [&](int frame, const Control&) {
        cv::Mat picture = oracle(input, stage_from("binomial", std::min(frame, 3)));
        if (frame >= 3) picture.at<cv::Vec3b>(9, 9)[1] ^= 128;
        return oracle(picture, stage_from("binomial", std::max(frame - 3, 0)));
    };
    for (const bool stepwise : {true, false}) {
        const Verdict verdict =
            verdict_on(input, stage_from("binomial", 5), faulty_in_pass_three(5, {}), {faulty_in_pass_three, stepwise});
        EXPECT_EQ(verdict.first_differing_pass, 3);
        EXPECT_THAT(verdict.sentence(), testing::StartsWith("Differs"));
    }
}

TEST(Judge, OneTieDoesNotGrowIntoAFalseAlarm) {
    const cv::Mat input(1, 1, CV_8U, cv::Scalar(5));
    const auto tipped = [](int frame, const Control&) {
        return cv::Mat(1, 1, CV_8U, cv::Scalar(std::array{5, 3, 150}[frame]));
    };
    Judge judge(input, {tipped, true});
    judge.set_chain(Chain({stage_from("0.5"), stage_from("50")}));
    const Verdict verdict = judge.compare(2, tipped(2, {}), {}).verdict;
    EXPECT_EQ(verdict.agreement, Agreement::rounding);
    EXPECT_EQ(verdict.difference.max_error, 50);
}

}  // namespace
}  // namespace passlens
