#include "filter/checkpoints.hpp"
#include "support/fixtures.hpp"

namespace passlens {
namespace {

TEST(Stage, AutomaticDivisorIsTheSumOrOne) {
    for (const auto& [mask, divisor] :
         {std::pair{"1 2 1", 4.0}, {"-1 0 1", 1.0}, {"-1 -2", -3.0}, {"0.1 0.2 -0.3", 1.0}}) {
        Stage stage = stage_from(mask);
        stage.divisor.reset();
        EXPECT_EQ(stage.pass().divisor, divisor) << mask;
    }
}

TEST(Stage, RefusesWhatIsOutOfRange) {
    const auto refused = [](const Stage& stage) { return refusal([&] { validate(stage); }); };
    EXPECT_THAT(refused({.divisor = 0}), HasSubstr("zero"));
    EXPECT_THAT(refused({.passes = 10'001}), HasSubstr("10,000"));
    EXPECT_THAT(refused({.passes = -1}), HasSubstr("not -1"));
    EXPECT_THAT(refused({.anchor = cv::Point(1, 0)}), HasSubstr("anchor"));
    EXPECT_THAT(refused({.mask = Mask().resized(256, 1)}), HasSubstr("255x255"));
    EXPECT_THAT(refused({.divisor = 1e-300}), HasSubstr("up to"));
    EXPECT_THAT(refused({.bias = NAN}), HasSubstr("bias"));
    EXPECT_EQ(refused({.mask = Mask().resized(255, 255), .passes = 10'000}), "accepted");
}

TEST(Stage, ResizingKeepsTheCentre) {
    const Mask mask = stage_from("1 2 3; 4 5 6; 7 8 9").mask;
    EXPECT_EQ(mask.resized(5, 1), (Mask{5, 1, {0, 4, 5, 6, 0}}));
    EXPECT_EQ(mask.resized(8, 6).resized(3, 3), mask);
}

TEST(Chain, AnEditLeavesTheFramesBeforeIt) {
    const Stage blur = stage_from("box", 3);
    const Chain chain({blur, stage_from("sharpen", 0), stage_from("emboss", 2)});
    EXPECT_EQ(chain.last_frame(), 5);
    EXPECT_EQ(chain.span_making(3).stage, 0);
    EXPECT_EQ(chain.span_making(4).stage, 2);
    EXPECT_EQ(chain.last_shared_frame(Chain({blur, stage_from("sharpen", 2)})), 3);
    EXPECT_EQ(chain.last_shared_frame(Chain({stage_from("box", 2), stage_from("emboss", 3)})), 2);
    EXPECT_EQ(chain.last_shared_frame(Chain({stage_from("box", 3, Border::wrap)})), 0);
}

TEST(Checkpoints, StayWithinCapacityAndNearEveryFrame) {
    const auto counter = std::make_shared<int>();
    Checkpoints<std::shared_ptr<int>> kept;
    kept.reset(counter);
    kept.replan(0, 1000, 20);
    for (int index = 1; index <= 1000; ++index) kept.keep(index, counter);
    EXPECT_LE(counter.use_count() - 1, 20 + 2);
    for (int index = 0; index <= 1000; ++index) EXPECT_LT(index - kept.at_or_before(index).first, 100);
}

TEST(Pixels, IntegersAndFloatsRunOverTheSameRange) {
    const cv::Mat floats = (cv::Mat_<float>(1, 6) << -1, 0.5, 1, 1e20, INFINITY, NAN);
    EXPECT_TRUE(
        same_pixels(converted(floats, Channels::keep, Depth::u8), (cv::Mat_<uchar>(1, 6) << 0, 128, 255, 255, 255, 0)));
    const cv::Mat bytes = (cv::Mat_<uchar>(1, 2) << 1, 255);
    EXPECT_TRUE(same_pixels(converted(bytes, Channels::keep, Depth::u16), (cv::Mat_<ushort>(1, 2) << 257, 65535)));
    EXPECT_EQ(converted(bytes, Channels::rgba, Depth::f32).at<cv::Vec4f>(1), cv::Vec4f::all(1));
    EXPECT_EQ(converted(cv::Mat(1, 1, CV_8UC3, {255, 0, 0}), Channels::gray, Depth::keep).at<uchar>(0), 76);
    EXPECT_EQ(converted(cv::Mat(1, 1, CV_8UC2, {9, 70}), Channels::rgba, Depth::keep).at<cv::Vec4b>(0),
              cv::Vec4b(9, 9, 9, 70));
}

}  // namespace
}  // namespace passlens
