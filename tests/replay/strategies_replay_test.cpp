#include "judging/strategy_replay.hpp"
#include "support/kernels.hpp"
#include "support/oracle.hpp"

namespace passlens {
namespace {

TEST_F(Kernels, TheRightStrategiesReplayCleanAndExact) {
    for (uint64_t seed = 0; const Strategy strategy : general_strategies)
        for (int round = 0; round < 3; ++round) {
            const RandomCase job(++seed, CV_8U, true, 40);
            SCOPED_TRACE(fmt::format("{}: {}", name_of(strategy), job.text()));
            const StrategyReplay replayed = replay_strategy(job.image, {job.stage}, strategy, {}, worker, {});
            EXPECT_EQ(replayed.replay.unfinished, "");
            EXPECT_THAT(kinds_of(replayed.replay), testing::IsEmpty());
            EXPECT_TRUE(same_pixels(replayed.picture, oracle(job.image, job.stage)));
        }
}

TEST_F(Kernels, TheWrongStrategyIsRightOnlyInLockstep) {
    const Stage stage = stage_from("binomial", 3);
    const StrategyReplay replayed = replay_strategy(image, {stage}, Strategy::one_launch,
                                                    {.order = {Schedule::lockstep}, .keep_frames = true}, worker, {});
    EXPECT_THAT(kinds_of(replayed.replay), testing::ElementsAre("fault stale-read global groups"));
    ASSERT_EQ(replayed.frames.size(), 3);
    for (int pass = 1; pass <= 3; ++pass)
        EXPECT_TRUE(same_pixels(replayed.frames[pass - 1], oracle(image, stage_from("binomial", pass))));
}

}  // namespace
}  // namespace passlens
