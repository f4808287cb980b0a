#include "opencl/launch_timer.hpp"

#include "base/control.hpp"
#include "support/fixtures.hpp"
#include "support/program.hpp"

namespace passlens {
namespace {

class LaunchTimers : public testing::Test {
protected:
    void launch(LaunchTimer& timer) {
        kernel.setArg(0, buffer);
        test_device()->launch(queue, kernel, {{64}}, timer.next());
    }

    cl::CommandQueue queue = test_device()->new_queue();
    cl::Buffer buffer = test_device()->new_buffer("A buffer", 64);
    cl::Kernel kernel{
        cl::Program(test_device()->context(), "kernel void k(global char* out) { out[get_global_id(0)] = 1; }", true),
        "k"};
};

TEST_F(LaunchTimers, CountMoreLaunchesThanTheyKeepAndThenStartAfresh) {
    LaunchTimer timer;
    const Stopwatch all;
    for (int count = 0; count < 1500; ++count) launch(timer);
    const auto seconds = timer.take_seconds();
    EXPECT_GT(seconds, 0);
    EXPECT_LT(seconds, all.seconds());
    EXPECT_EQ(timer.take_seconds(), 0);
}

TEST_F(LaunchTimers, GiveNoTimeForLaunchesThatOverlappedAnothers) {
    LaunchTimer first;
    LaunchTimer second;
    launch(first);
    launch(second);
    EXPECT_FALSE(second.take_seconds());
    EXPECT_FALSE(first.take_seconds());
    launch(second);
    second.forget();
    launch(first);
    EXPECT_GT(first.take_seconds(), 0);
}

TEST(TimeOfAPass, LeavesOutTheWaitForAKernelsFirstLaunch) {
    const Scratch scratch;
    const Ran ran = passlens(
        {"run", "--image=sample:chart:32x32", "--mask=box", "--strategy=direct", "--json", "-o", scratch / "o.png"},
        {"OPENCL_LAYERS=" PRETEND_GPU_LAYER, "FIRST_LAUNCH_SECONDS=2"});
    ASSERT_EQ(ran.status, 0) << ran.err;
    EXPECT_THAT(ran.json()["ms_per_pass"].get<double>(), testing::AllOf(testing::Gt(0), testing::Lt(2000)));
}

}  // namespace
}  // namespace passlens
