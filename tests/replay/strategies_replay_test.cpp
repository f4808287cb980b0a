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

/// Not the shapes for AVX-512, which hold x86 assembly.
DeviceLimits cpu_with_lanes(int lanes) {
    return {.is_cpu = true, .compute_units = 3, .float_lanes = lanes};
}

TEST_F(Kernels, TheShapesForACpuReplayCleanAndExact) {
    for (uint64_t seed = 100; const Strategy strategy : {Strategy::cpu, Strategy::fused})
        for (const int lanes : {4, 8, 16}) {
            const RandomCase job(++seed, CV_8U, true, 60);
            SCOPED_TRACE(fmt::format("{} in {} lanes: {}", name_of(strategy), lanes, job.text()));
            const StrategyReplay replayed =
                replay_strategy(job.image, {job.stage}, strategy, {}, worker, {}, cpu_with_lanes(lanes));
            EXPECT_EQ(replayed.replay.unfinished, "");
            EXPECT_THAT(kinds_of(replayed.replay), testing::IsEmpty());
            EXPECT_TRUE(same_pixels(replayed.picture, oracle(job.image, job.stage)));
        }
}

TEST_F(Kernels, TheShapesOfLargeMasksForACpuReplayClean) {
    const cv::Mat colours = noise(50, 21, CV_8UC3);
    const std::pair<Strategy, std::string> cases[] = {
        {Strategy::low_rank, "box:9"}, {Strategy::low_rank, "gaussian:2"}, {Strategy::transform, "disc:11"}};
    for (const auto& [strategy, mask] : cases) {
        SCOPED_TRACE(fmt::format("{}: {}", name_of(strategy), mask));
        const Stage stage = stage_from(mask, 1, Border::wrap);
        const StrategyReplay replayed = replay_strategy(colours, {stage}, strategy, {}, worker, {}, cpu_with_lanes(8));
        EXPECT_EQ(replayed.replay.unfinished, "");
        EXPECT_THAT(kinds_of(replayed.replay), testing::IsEmpty());
        EXPECT_TRUE(same_pixels(replayed.picture, oracle(colours, stage), 1));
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
