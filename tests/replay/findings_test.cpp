#include "findings/finding_text.hpp"
#include "support/kernels.hpp"

namespace passlens {
namespace {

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

TEST_F(Kernels, AWaiverNamesItsFile) {
    scratch.write("lib/put.h", "void put(global int* a) {\na[0] = get_global_id(0);\n}\n");
    const auto verdict = [&](const std::string& waivers) {
        const std::string project = fmt::format(
            "waive = [{}]\nresult = 'a'\nbuffers.a = {{ fill = [0] }}\nlaunch = [{{ name = 'k', global = [4], args = "
            "['a'] }}]",
            waivers);
        return std::string(
            check(bind("#include \"lib/put.h\"\n\nkernel void k(global int* a) { put(a); }", project).job).verdict());
    };
    EXPECT_EQ(verdict("2"), "faulty");
    EXPECT_EQ(verdict("'ut.h:2', 'other/put.h:2', 'put.h:3'"), "faulty");
    for (const char* waiver : {"'put.h:2'", "'./lib/put.h:2'", "3", "'k.cl:3'"})
        EXPECT_EQ(verdict(waiver), "clean") << waiver;
    EXPECT_THAT([&] { verdict("'put.h'"); }, testing::ThrowsMessage<InputError>(HasSubstr("names no line")));
}

TEST_F(Kernels, AWaivedLineHidesNoOther) {
    const Job job = bind(R"(kernel void k(global int* a) { int x = get_global_id(0);
        if (x == 0) a[1] = a[0];
        if (x > 0 && x < 7) a[x + 1] = a[0];
        if (x == 7) a[0] = 1; })",
                         R"(waive = [3]
        result = 'a'
        buffers.a = { type = 'i32', count = 8, fill = 'zero' }
        launch = [{ name = 'k', global = [8], args = ['a'] }])")
                        .job;
    for (const Schedule schedule : all_schedules) EXPECT_EQ(check(job, {schedule}).verdict(), "faulty");
}

TEST_F(Kernels, AFindingNamesTheCallsAndTheParameter) {
    const Job job =
        bind(R"(void shift(global int* from, global int* to) { to[get_global_id(0)] = from[get_global_id(0) ^ 1]; }
        void twice(global int* a, global int* b) { shift(a, b);
            shift(b, a); }
        kernel void k(global int* left, global int* right) { twice(left, right); })",
             R"(result = 'a'
        buffers = { a = { fill = [1, 2] }, b = { fill = [3, 4] } }
        launch = [{ name = 'k', global = [2], args = ['a', 'b'] }])")
            .job;
    const Replay replay = check(job);
    ASSERT_EQ(replay.findings.size(), 1);
    std::vector<int> lines;
    for (const Place& call : replay.findings[0].calls) lines.push_back(call.line);
    EXPECT_THAT(lines, testing::UnorderedElementsAre(2, 3, 4));
    EXPECT_EQ(lines.at(1), 4) << "the example's chain comes first";
    EXPECT_THAT(
        report_of(replay.findings[0], job.source),
        testing::AllOf(HasSubstr("called from:"), HasSubstr("3 | shift(b, a);"), HasSubstr("in the call at line 2"),
                       testing::ContainsRegex("of (left|right) .the buffer [ab].")));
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
