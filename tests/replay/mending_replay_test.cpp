#include "judging/strategy_replay.hpp"
#include "support/kernels.hpp"
#include "support/oracle.hpp"

namespace passlens {
namespace {

TEST_F(Kernels, AReplayedTransformSumsDarkFloatsAgainAsADeviceDoes) {
    cv::Mat night = noise(40, 24, CV_32F) * 1e-4 + 1e-4;
    night(cv::Rect(0, 0, 4, 4)) = 500;
    const StrategyReplay replayed =
        replay_strategy(night, {stage_from("disc:11", 2)}, Strategy::transform, {.keep_frames = true}, worker, {});
    EXPECT_EQ(replayed.replay.verdict(), "clean") << replayed.replay.unfinished;
    ASSERT_EQ(replayed.frames.size(), 2);
    EXPECT_TRUE(same_pixels(replayed.frames[1], replayed.picture));
    for (int pass = 1; pass <= 2; ++pass) {
        const cv::Mat wanted = oracle(night, stage_from("disc:11", pass));
        EXPECT_LT(cv::norm((replayed.frames[pass - 1] - wanted) / wanted, cv::NORM_INF), 1e-4) << pass;
    }
}

TEST_F(Kernels, OverlappingStripsLeaveOneFrameAPassInLockstep) {
    const StrategyReplay replayed = replay_strategy(image, {stage_from("binomial", 2)}, Strategy::cpu,
                                                    {.order = {Schedule::lockstep}, .keep_frames = true}, worker, {});
    ASSERT_EQ(replayed.frames.size(), 2);
    for (int pass = 1; pass <= 2; ++pass)
        EXPECT_TRUE(same_pixels(replayed.frames[pass - 1], oracle(image, stage_from("binomial", pass))));
}

}  // namespace
}  // namespace passlens
