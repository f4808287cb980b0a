#include "device/pipeline.hpp"

#include "reference/reference.hpp"
#include "support/fixtures.hpp"
#include "support/oracle.hpp"

namespace passlens {
namespace {

TEST(Pipeline, ScrubsAndEditsWithinItsBudget) {
    const cv::Mat image = noise(24, 16, CV_8UC3);
    const size_t budget = 9 * Shape::of(image).bytes();
    Pipeline pipeline(test_device(), image, budget);
    std::vector<Stage> stages{stage_from("0 1 0 0 0", 20, Border::wrap), stage_from("emboss", 3), stage_from("box", 9)};
    cv::RNG random(3);
    for (int step = 0; step < 60; ++step) {
        Stage& stage = stages[random.uniform(0, 3)];
        if (step % 3 == 0) stage.passes = random.uniform(0, 25);
        if (step % 7 == 0) stage.bias = random.uniform(0, 3);
        const Chain chain(stages);
        pipeline.set_filter(chain, Strategy::automatic);
        const int frame = random.uniform(0, chain.last_frame() + 1);
        cv::Mat wanted = image;
        for (int index = 1; index <= frame; ++index) wanted = reference_pass(wanted, chain.span_making(index).pass);
        ASSERT_TRUE(same_pixels(pipeline.picture(frame), wanted)) << "step " << step;
        ASSERT_LE(pipeline.allocated_bytes(), budget);
    }
}

TEST(Pipeline, RunsTenThousandPasses) {
    const cv::Mat image = noise(7, 3, CV_8U);
    const Stage roll = stage_from("1 0 0", 10'000, Border::wrap);
    Pipeline pipeline(test_device(), image);
    pipeline.set_filter(Chain({roll}), Strategy::automatic);
    EXPECT_TRUE(same_pixels(pipeline.picture(10'000), oracle(image, stage_from("1 0 0", 10'000 % 7, Border::wrap))));
}

TEST(Pipeline, ALongPassStopsWhenAskedAndCanBeRunAgain) {
    const cv::Mat image = noise(300, 500, CV_8UC3);
    const Stage stage = stage_from("box:63");
    DeviceInfo one_core = test_device()->info();
    one_core.limits.compute_units = 1;
    Pipeline slow(std::make_shared<Device>(one_core), image);
    slow.set_filter(Chain({stage}), Strategy::tiled);
    std::stop_source stop;
    EXPECT_THROW(slow.frame(1, {.stop = stop.get_token(), .report = [&](double) { stop.request_stop(); }}), Cancelled);
    EXPECT_TRUE(same_pixels(slow.picture(1), reference_pass(image, stage.pass())));
}

TEST(ProgramCache, WeightsAndSizesCompileNothingAndTheDiskServesTheNextStart) {
    const Scratch scratch;
    const cv::Mat image = noise(9, 9, CV_8U);
    const auto compilations = [&] {
        const auto device = std::make_shared<Device>(choose_device("cpu"), DeviceOptions{.cache = scratch / "cache"});
        Pipeline pipeline(device, image);
        for (const char* mask : {"1 2 1", "1 3 1", "box:5"}) {
            pipeline.set_filter(Chain({stage_from(mask)}), Strategy::direct);
            EXPECT_TRUE(same_pixels(pipeline.picture(1), oracle(image, stage_from(mask))));
        }
        return device->programs().compilations();
    };
    EXPECT_EQ(compilations(), 1);
    EXPECT_EQ(compilations(), 0);
    for (const auto& file : fs::directory_iterator(scratch / "cache/programs"))
        fs::resize_file(file, file.file_size() / 2);
    EXPECT_EQ(compilations(), 1) << "a damaged entry is built again";
    EXPECT_EQ(compilations(), 0);
}

TEST(Limits, NameWhatIsBroken) {
    const auto refused = [](const LaunchNeeds& needs) { return refusal([&] { check_launch("It", needs, {}); }); };
    EXPECT_THAT(refused({{64, 64}, {32, 32}}), HasSubstr("1024 work-items"));
    EXPECT_THAT(refused({{1, 1, 128}, {1, 1, 128}}), HasSubstr("dimension 2"));
    EXPECT_THAT(refused({{100}, {16}}), HasSubstr("no multiple"));
    EXPECT_THAT(refused({{16}, {16}, 1 << 20}), HasSubstr("local memory"));
    EXPECT_THAT(refusal([] { plan_pass({Strategy::image}, {4000, 10, 3}, {}, {}); }), HasSubstr("12000x10"));
    EXPECT_THAT(refusal([] { plan_pass({Strategy::image}, {4, 4}, {}, {.image_sides = {}}); }), HasSubstr("lacks"));
}

TEST(Catalogue, PrefersTheBestGpuAndElseTheCpu) {
    const std::vector<DeviceInfo> devices{
        {.index = 0, .name = "Big CPU", .limits = {.is_cpu = true, .compute_units = 128}},
        {.index = 1, .name = "Integrated", .is_gpu = true, .limits = {.compute_units = 96}},
        {.index = 2, .name = "Card 3060", .is_gpu = true, .has_own_memory = true, .limits = {.compute_units = 28}}};
    EXPECT_EQ(choose_device("", devices).index, 2);
    EXPECT_EQ(choose_device("", std::span(devices).first(1)).index, 0);
    EXPECT_EQ(choose_device("CPU", devices).index, 0);
    EXPECT_EQ(choose_device("1", devices).index, 1);
    EXPECT_EQ(choose_device("3060", devices).index, 2);
    EXPECT_THAT(refusal([&] { choose_device("7", devices); }), HasSubstr("Integrated"));
}

}  // namespace
}  // namespace passlens
