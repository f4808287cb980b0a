#include "compare/judge.hpp"
#include "device/pipeline.hpp"
#include "filter/mask_text.hpp"
#include "images/image_writer.hpp"
#include "reference/reference.hpp"
#include "support/fixtures.hpp"
#include "support/oracle.hpp"
#include "support/program.hpp"
#include "support/property.hpp"

namespace passlens {
namespace {

class RightStrategy : public testing::TestWithParam<Strategy> {
protected:
    static cv::Mat result_of(const cv::Mat& image, const Stage& stage,
                             const std::shared_ptr<Device>& device = test_device()) {
        Pipeline pipeline(device, image);
        pipeline.set_filter(Chain({stage}), GetParam());
        return pipeline.picture(stage.passes);
    }
};

TEST_P(RightStrategy, IsExactOnIntegerMasks) {
    for_seeds(120, [](uint64_t seed) {
        const RandomCase job(seed, CV_8U, true, seed % 8 == 0 ? 300 : 70);
        RC_LOG() << job.text();
        RC_ASSERT(same_pixels(result_of(job.image, job.stage), reference_result(job.image, Chain({job.stage}))));
    });
}

TEST_P(RightStrategy, StaysWithinRoundingOtherwise) {
    for_seeds(120, [](uint64_t seed) {
        const RandomCase job(seed, std::array{CV_8U, CV_16U, CV_32F}[seed % 3], seed % 4 == 0);
        RC_LOG() << job.text();
        const Chain chain({job.stage});
        Pipeline pipeline(test_device(), job.image);
        pipeline.set_filter(chain, GetParam());
        Judge judge(job.image, subject_of(pipeline));
        judge.set_chain(chain);
        const Verdict verdict = judge.compare(job.stage.passes, pipeline.picture(job.stage.passes), {}).verdict;
        RC_ASSERT(verdict.agreement != Agreement::differs);
    });
}

TEST_P(RightStrategy, DividesExactlyUpToTheLargestSums) {
    const cv::Mat image = noise(256, 64, CV_8U);
    for_seeds(150, [&](uint64_t seed) {
        cv::RNG random(seed);
        const int weight = random.uniform(1, 16'384);
        const double divisor = seed % 2 == 0 ? 2.0 * weight : random.uniform(1, 1 << random.uniform(1, 25));
        const Stage stage{.mask = {2, 1, {1.0 * weight, seed % 4 == 0 ? 0 : 16'384.0 - weight}},
                          .divisor = divisor,
                          .bias = random.uniform(0, 200) - std::floor(16'384 * 128 / divisor)};
        RC_ASSERT(same_pixels(result_of(image, stage), reference_pass(image, stage.pass())));
    });
}

TEST_P(RightStrategy, TakesTheLargestMaskOnASmallerImage) {
    const cv::Mat image = noise(9, 5, CV_8UC4);
    Stage stage{.mask = Mask().resized(255, 255), .divisor = std::nullopt};
    for (size_t tap = 0; tap < stage.mask.weights.size(); tap += 7) stage.mask.weights[tap] = 1;
    for (const Border border : {Border::reflect101, Border::wrap}) {
        stage.border = border;
        EXPECT_TRUE(same_pixels(result_of(image, stage), reference_pass(image, stage.pass())));
    }
}

TEST_P(RightStrategy, SpecialProgramsFitASmallGpu) {
    DeviceInfo info = test_device()->info();
    info.limits = {.float_lanes = 4, .group_items = 64, .local_bytes = 8 << 10};
    const auto device = std::make_shared<Device>(info, DeviceOptions{.specialise = Specialise::always});
    Stage stage{.mask = {22, 13, {}}, .divisor = std::nullopt, .border = Border::reflect, .passes = 2};
    for (int tap = 0; tap < 22 * 13; ++tap) stage.mask.weights.push_back(tap * tap % 11);
    const cv::Mat image = noise(75, 41, CV_8UC3);
    EXPECT_TRUE(same_pixels(result_of(image, stage, device), oracle(image, stage)));
}

TEST_P(RightStrategy, OclgrindFindsNoRaceOrBadAccess) {
    const Scratch scratch;
    for (const auto& [type, border] : {std::pair{CV_8UC3, "reflect"}, {CV_16UC2, "zero"}, {CV_32FC4, "keep"}}) {
        write_image(scratch / "in.tif", {noise(37, 11, type)});
        const Ran ran = passlens({"diff", scratch / "in.tif", "--mask=[1 2 0 1; 3 1 4 1; 0 2 1 5]/21", "--passes=2",
                                  "--border", border, "--strategy", std::string(name_of(GetParam()))},
                                 {"oclgrind", "--num-threads", "1", "--data-races", "--check-api"});
        EXPECT_EQ(ran.status, 0) << ran.out;
        EXPECT_THAT(ran.out, HasSubstr("Oclgrind"));
        EXPECT_EQ(ran.err.substr(0, 2000), "");
    }
}

INSTANTIATE_TEST_SUITE_P(Each, RightStrategy, testing::ValuesIn(general_strategies),
                         [](const auto& each) { return std::string(name_of(each.param)); });

TEST(WrongStrategy, IsRightForOnePassOrOneGroupOnly) {
    const auto verdict_of = [](int side, int passes) {
        const cv::Mat image = noise(side, side, CV_8UC3);
        const Chain chain({stage_from("box", passes)});
        Pipeline pipeline(test_device(), image);
        pipeline.set_filter(chain, Strategy::one_launch);
        Judge judge(image, subject_of(pipeline));
        judge.set_chain(chain);
        return judge.compare(passes, pipeline.picture(passes), {}).verdict;
    };
    EXPECT_EQ(verdict_of(200, 1).agreement, Agreement::equal);
    EXPECT_EQ(verdict_of(16, 4).agreement, Agreement::equal);
    EXPECT_EQ(verdict_of(200, 4).first_differing_pass, 2);
}

// On several threads, Oclgrind sometimes misses a race between groups.
TEST(WrongStrategy, OclgrindFindsItsRace) {
    const Scratch scratch;
    write_image(scratch / "in.png", {noise(20, 4, CV_8U)});
    const Ran ran = passlens({"diff", scratch / "in.png", "--mask=box", "--passes=2", "--strategy=wrong-one-launch"},
                             {"oclgrind", "--num-threads", "1", "--data-races"});
    EXPECT_THAT(ran.err, HasSubstr("data race"));
}

}  // namespace
}  // namespace passlens
