#include <numeric>

#include "findings/finding_text.hpp"
#include "support/cases.hpp"
#include "support/kernels.hpp"

namespace passlens {
namespace {

const CaseFile finding_cases("findings.toml");

class SmallKernel : public Kernels, public testing::WithParamInterface<std::string> {};

TEST_P(SmallKernel, GivesItsFindingsUnderEverySchedule) {
    const auto wanted = finding_cases[GetParam()];
    const bool cuda = wanted["cuda"].value_or(false);
    const std::string head = cuda ? "__global__ void k(const int* in, int* out, int* spare) {\nint l = threadIdx.x, x "
                                    "= blockIdx.x * blockDim.x + l;"
                                  : "kernel void k(global const int* in, global int* out, global int* spare) {\nint l "
                                    "= get_local_id(0), x = get_global_id(0);";
    std::vector<int> counting(64);
    std::iota(counting.begin(), counting.end(), 0);
    const Job job =
        bind(fmt::format("{}\n{}\n{}\n}}", wanted["before"].value_or(""), head, wanted["body"].value_or("")),
             fmt::format(R"(
        result = 'out'
        buffers.in = {{ fill = [{}] }}
        buffers.out = {{ type = 'i32', count = 64, fill = 'zero' }}
        buffers.spare = {{ type = 'i32', count = 64 }}
        launch = [{{ name = 'k', global = [64], local = [16], shared = 64, args = ['in', 'out', 'spare'] }}])",
                         fmt::join(counting, ", ")),
             cuda ? "k.cu" : "k.cl")
            .job;
    const auto finds = CaseFile::list<std::string>(wanted["finds"]);
    const auto start = CaseFile::list<int>(wanted["out"]);
    for (const Schedule schedule : all_schedules) {
        SCOPED_TRACE(name_of(schedule));
        const Replay replay = check(job, {schedule});
        if (wanted["unsupported"]) {
            EXPECT_EQ(replay.verdict(), "incomplete");
            EXPECT_THAT(replay.unfinished, HasSubstr(wanted["unsupported"].value_or("")));
            return;
        }
        ASSERT_EQ(replay.unfinished, "");
        EXPECT_THAT(kinds_of(replay), testing::UnorderedElementsAreArray(finds));
        std::vector<int> out = values_of<int>(replay.output);
        out.resize(start.size());
        EXPECT_EQ(out, start);
        for (const Finding& finding : replay.findings) EXPECT_THAT(report_of(finding, job.source), HasSubstr(" | "));
        if (GetParam() == "unset-loop-bound") return;  // Each run waits out a loop of 10^18 turns.
    }
}

INSTANTIATE_TEST_SUITE_P(Each, SmallKernel, testing::ValuesIn(finding_cases.names()), CaseFile::test_name);

constexpr auto in_place = R"(kernel void k(global uchar* a, int width) {
    int p = get_global_id(1) * width + get_global_id(0);
    uchar left = get_global_id(0) > 0 ? a[p - 1] : 0;
    a[p] = left;
})";
constexpr auto in_place_launch = R"(result = 'a'
    buffers.a = { fill = 'image' }
    launch = [{ name = 'k', global = ['width', 'height'], local = [8, 4], args = ['a', 'width'] }])";

TEST_F(Kernels, AFindingNamesBothLinesAnExampleAndTheCount) {
    image = noise(32, 8, CV_8U);
    const Job job = bind(in_place, in_place_launch).job;
    const Replay replay = check(job);
    ASSERT_EQ(replay.findings.size(), 2);
    EXPECT_EQ(replay.findings[0].count, 3 * 8) << "the first column of each group but the leftmost";
    EXPECT_EQ(replay.findings[1].count, 28 * 8);
    EXPECT_THAT(
        report_of(replay.findings[0], job.source),
        testing::AllOf(
            HasSubstr("k.cl:3: fault: Stale read"), HasSubstr("4 | a[p] = left;"), HasSubstr("To mend it"),
            HasSubstr(
                "Work-item (0, 0) of group (1, 0) read pixel (7, 0) of a after work-item (7, 0) of group (0, 0)")));
}

TEST_F(Kernels, AWaivedRaceIsANote) {
    image = noise(32, 8, CV_8U);
    EXPECT_EQ(check(bind(in_place, std::string("waive = [3]\n") + in_place_launch).job).verdict(), "clean");
    EXPECT_EQ(check(bind(in_place, std::string("waive = [2]\n") + in_place_launch).job).verdict(), "faulty");
}

TEST_F(Kernels, SchedulesDifferAndRepeatBySeed) {
    image = noise(64, 16, CV_8U);
    const KernelJob kernel = bind(in_place, in_place_launch);
    const auto picture = [&](Order order) { return kernel.picture_of(check(kernel.job, order).output); };
    cv::Mat shifted = cv::Mat::zeros(image.size(), CV_8U);
    image.colRange(0, 63).copyTo(shifted.colRange(1, 64));
    EXPECT_TRUE(same_pixels(picture({Schedule::lockstep}), shifted));
    EXPECT_TRUE(same_pixels(picture({Schedule::reverse}), shifted)) << "right by luck";
    EXPECT_EQ(cv::countNonZero(picture({Schedule::serial})), 0);
    for (const Schedule schedule : {Schedule::shuffled, Schedule::gpu}) {
        EXPECT_TRUE(same_pixels(picture({schedule, 5}), picture({schedule, 5})));
        EXPECT_FALSE(same_pixels(picture({schedule, 5}), picture({schedule, 6})));
    }
}

TEST_F(Kernels, AFaultInAHeaderKeepsItsFileAndLine) {
    scratch.write("my lib/get.h", "\nint get(global int* a) { return a[OFFSET]; }\n");
    const Job job = bind("#include \"get.h\"\nkernel void k(global int* a) { a[0] = get(a); }", R"(result = 'a'
        options = '-I "my lib" -D OFFSET={width}'
        buffers.a = { fill = [1, 2] }
        launch = [{ name = 'k', global = [1], args = ['a'] }])")
                        .job;
    EXPECT_THAT(report_of(check(job).findings.at(0), job.source),
                testing::AllOf(HasSubstr("get.h:2:"), HasSubstr("a[OFFSET]"), HasSubstr("offset 148")));
}

TEST_F(Kernels, AnEndlessLoopKeepsTheFindingsBeforeIt) {
    const Job job =
        bind("kernel void k(global int* a) { a[9] = 0; while (a[0] == 1); }",
             "result = 'a'\nbuffers.a = { fill = [1] }\nlaunch = [{ name = 'k', global = [1], args = ['a'] }]")
            .job;
    const Replay replay = worker.replay(recording_of(job), {}, {.time_limit = 3});
    EXPECT_EQ(replay.verdict(), "incomplete");
    EXPECT_THAT(kinds_of(replay), testing::ElementsAre("fault out-of-bounds global"));
}

}  // namespace
}  // namespace passlens
