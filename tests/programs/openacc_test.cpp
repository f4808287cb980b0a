#include <cstring>
#include <random>
#include <regex>

#include <gmock/gmock.h>

#include "archive/recording_file.hpp"
#include "findings/finding_text.hpp"
#include "openacc_runtime/ranges.hpp"
#include "programs/buffers.hpp"
#include "programs/build.hpp"
#include "programs/record.hpp"
#include "programs/verdict.hpp"
#include "recording/host_rules.hpp"
#include "runs/timeline.hpp"
#include "support/sanitized.hpp"
#include "system/user_program.hpp"
#include "tasks/program_diff.hpp"

namespace passlens {
namespace {

class OpenAcc : public testing::Test {
protected:
    void SetUp() override {
        if (is_sanitized) GTEST_SKIP();
    }

    void build_scenes() { program = build_program({scenes}, {"-fopenacc"}, folder.path(), {}); }

    /// By way of a file, as a teacher gets it.
    ProgramRun recorded(const ProgramRequest& request) {
        save_recording(record_program(request, worker, {}), folder.path() / "run.recording");
        return load_recording(folder.path() / "run.recording");
    }

    ProgramCheck check(const ProgramRun& run) { return check_program(run, {}, worker, {}); }

    static std::vector<std::string> findings_of(const ProgramCheck& checked) {
        std::vector<std::string> all;
        for (const Finding& finding : checked.replays.at(0).findings) {
            EXPECT_THAT(describe(finding).message(), testing::Not(testing::ContainsRegex("[Ll]ine 0")));
            all.push_back(fmt::format("{} at {}", name_of(std::get<HostRule>(*finding.rule)), finding.place.line));
        }
        return all;
    }

    const fs::path scenes = PASSLENS_SOURCES "/tests/cases/openacc/scenes.cc";
    TemporaryFolder folder;
    ReplayWorker worker;
    std::string program;
};

TEST_F(OpenAcc, EachMistakeIsOneFindingAtItsLineAndNoneOnceMended) {
    build_scenes();
    std::istringstream lines(read_file(scenes, "source", max_text_bytes));
    const std::regex mark(R"(// (\w+) finds ([a-z-]+)$)");
    int number = 0;
    int count = 0;
    for (std::string line; std::getline(lines, line);) {
        ++number;
        std::smatch found;
        if (!std::regex_search(line, found, mark)) continue;
        ++count;
        SCOPED_TRACE(found.str(1));
        EXPECT_THAT(findings_of(check(recorded({.words = {program, found[1]}}))),
                    testing::ElementsAre(fmt::format("{} at {}", found.str(2), number)));
        const ProgramRun mended = recorded({.words = {program, found[1], "mended"}});
        const ProgramCheck checked = check(mended);
        EXPECT_EQ(mended.exit_status, 0);
        EXPECT_THAT(findings_of(checked), testing::IsEmpty());
        EXPECT_EQ(checked.verdict(), "clean");
    }
    EXPECT_EQ(count, 28);
}

TEST_F(OpenAcc, ARecordingHoldsWhatARegionWroteAndNamesWhatItCouldNotSee) {
    build_scenes();
    const ProgramRun run = recorded({.words = {program, "unsupported"}});
    const ProgramCheck checked = check(run);
    EXPECT_EQ(checked.verdict(), "incomplete");
    EXPECT_EQ(checked.launches, 1);
    EXPECT_THAT(checked.gaps, testing::ElementsAre(testing::HasSubstr("acc_get_cuda_stream")));
    EXPECT_THAT(checked.remarks, testing::Contains(testing::HasSubstr("races among iterations are not seen")));

    const Recording& recording = run.processes.at(0);
    const auto region = std::ranges::find_if(recording.commands, [](const HostCommand& command) {
        return std::holds_alternative<NativeLaunch>(command.action);
    });
    const int out = std::get<NativeLaunch>(region->action).results.at(0).to.allocation;
    const int before = static_cast<int>(region - recording.commands.begin());
    EXPECT_THAT(buffer_at(recording, out, before, {}, worker, {}).written, testing::Each(0));
    const Bytes bytes = buffer_at(recording, out, before + 1, {}, worker, {}).data;
    std::vector<int> values(bytes.size() / sizeof(int));
    std::memcpy(values.data(), bytes.data(), bytes.size());
    ASSERT_EQ(values.size(), 96U);
    for (int index = 0; index < 96; ++index) EXPECT_EQ(values[index], 2 * (index + 1));
}

TEST_F(OpenAcc, FilesOfCShareADeclaredVariable) {
    const fs::path first = folder.path() / "first.c";
    const fs::path second = folder.path() / "second.c";
    write_file(first, R"(void fill(void);
extern int table[4];
int main(void) {
    fill();
    if (table[3] != 0) return 1;
#pragma acc update self(table)
    return table[3] == 9 ? 0 : 2;
})");
    write_file(second, R"(int table[4];
#pragma acc declare create(table)
void fill(void) {
#pragma acc parallel loop
    for (int i = 0; i < 4; ++i) table[i] = i * i;
})");
    const ProgramRun run = recorded({.sources = {first, second}, .options = {"-fopenacc", "-O2"}});
    EXPECT_EQ(run.exit_status, 0);
    EXPECT_THAT(findings_of(check(run)), testing::ElementsAre("acc-lost-result at 5"));
}

TEST_F(OpenAcc, WhatCannotBeWatchedQualifiesTheVerdict) {
    build_scenes();
    const auto says_so = testing::Contains(testing::HasSubstr("was not copied back"));
    EXPECT_THAT(check(recorded({.words = {program, "lost", "mended"}})).remarks, says_so);
    EXPECT_THAT(check(recorded({.words = {program, "scratch_reused", "mended"}})).remarks, testing::Not(says_so));
}

TEST_F(OpenAcc, RegionsAreChosenByNumber) {
    build_scenes();
    ProgramRun run = recorded({.words = {program, "second_of_three"}});
    const Recording whole = run.processes.at(0);
    for (const int number : {1, 2, 3}) {
        run.processes[0] = only_launches(whole, std::to_string(number));
        const ProgramCheck checked = check(run);
        EXPECT_EQ(checked.launches, number);
        EXPECT_EQ(checked.verdict(), number == 1 ? "clean" : "faulty");
    }
    const Recording first = only_launches(whole, "1");
    const auto read = std::ranges::find_if(
        first.commands, [](const HostCommand& command) { return std::holds_alternative<ReadBack>(command.action); });
    const int out = std::get<ReadBack>(read->action).from.allocation;
    EXPECT_EQ(buffer_at(first, out, static_cast<int>(read - first.commands.begin()), {}, worker, {}).data.at(4), 4);
    EXPECT_THAT(only_launches(whole, "4").commands, testing::IsEmpty());
}

TEST_F(OpenAcc, TheTimelineHasTheProgramsOwnSteps) {
    build_scenes();
    const Timeline timeline(recorded({.words = {program, "created"}}).processes.at(0), {});
    std::vector<std::string> steps;
    for (const Timeline::Stop& stop : timeline.stops) steps.push_back(stop.verb + " " + stop.object);
    // The first is the file's declared variable.
    EXPECT_THAT(
        steps, testing::ElementsAre("upload array 1", "finding in", testing::StartsWith("region 1 line "), "read out"));
    EXPECT_THAT(Timeline(recorded({.words = {program, "two_queues"}}).processes.at(0), {}).lanes,
                testing::ElementsAre("no async", "async 1", "async 2"));
}

TEST_F(OpenAcc, ArraysHaveTheirNamesTypesAndShapes) {
    const fs::path source = folder.path() / "shapes.c";
    write_file(source, R"(#include <openacc.h>
unsigned char colour[20 * 96], blurred[20 * 96];
float gray[30 * 12], edges[30 * 12], weights[3] = {1, 2, 1};
int counts[40 * 25], twice[40 * 25];
short other[77];
int main(void) {
    for (int i = 0; i < 1000; ++i) counts[i] = i, gray[i % 360] = i;
#pragma acc parallel loop copyin(colour[0:20 * 96], \
                                 weights) copy(blurred)
    for (int y = 0; y < 20; ++y)
        for (int x = 0; x < 30 * 3; ++x)
            for (int i = 0, sum = 0; i < 3; ++i) {
                sum += weights[i] * colour[y * 96 + (x + 3 * i) % 90];
                if (i == 2) blurred[y * 96 + x] = sum / 4;
            }
#pragma acc data copyin(gray, counts) copyout(twice) pcopyout(edges)
    {
        int rows = 25, cols = 40;
#pragma acc parallel loop
        for (int i = 0; i < 360; ++i) edges[i] = i < 12 || i >= 348 ? 0 : gray[i - 12] + gray[i - 1] + gray[i + 1] + gray[i + 12];
#pragma acc parallel loop
        for (int i = 0; i < rows * cols; ++i) twice[i] = 2 * counts[i];
    }
    acc_copyin(other, sizeof other);
})");
    const Recording recording = recorded({.sources = {source}, .options = {"-fopenacc"}}).processes.at(0);
    std::vector<std::string> arrays;
    const std::vector<Layout> shapes = worker.layouts_of(recording, {});
    for (size_t index = 0; const Layout& shape : shapes)
        if (const Allocation& array = recording.allocations[index++]; !array.on_host)
            arrays.push_back(fmt::format("{} {} {}x{}x{} {}", array.name, name_of(shape.type), shape.width,
                                         shape.height, shape.channels, shape.pitch));
    EXPECT_THAT(arrays,
                testing::UnorderedElementsAre("colour u8 30x20x3 96", "blurred u8 30x20x3 96", "weights f32 3x1x1 12",
                                              "gray f32 12x30x1 48", "edges f32 12x30x1 48", "counts i32 40x25x1 160",
                                              "twice i32 40x25x1 160", "array 8 u8 154x1x1 154"));
    EXPECT_EQ(recording.allocations[input_of(recording, shapes).value().allocation].name, "colour");
    EXPECT_EQ(recording.allocations[result_of(recording, shapes, "edges").value().allocation].name, "edges");
}

TEST(OpenAccRanges, AgreeWithAnArray) {
    constexpr size_t size = 40;
    std::mt19937 random(1);
    openacc::RangeMap<int> map;
    std::array<int, size> wanted{};
    for (int turn = 1; turn < 2000; ++turn) {
        const uintptr_t begin = random() % size;
        const openacc::Range range{begin, begin + 1 + random() % (size - begin)};
        const int value = random() % 3 == 0 ? 0 : turn;
        value == 0 ? map.erase(range) : map.assign(range, value);
        std::fill(wanted.begin() + range.begin, wanted.begin() + range.end, value);
        for (uintptr_t at = 0; at < size; ++at) {
            const auto* entry = map.within({at, at + 1}).front();
            ASSERT_EQ(entry ? entry->value : 0, wanted[at]) << turn;
        }
    }
}

}  // namespace
}  // namespace passlens
