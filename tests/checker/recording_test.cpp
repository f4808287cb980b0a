#include <future>
#include <latch>
#include <numeric>

#include "findings/finding_text.hpp"
#include "handmade.hpp"
#include "machine/commands.hpp"
#include "tools/races.hpp"
#include "workers/workers.hpp"

namespace passlens {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr auto counting_kernel = R"(kernel void k(global int* counts) {
    counts[get_global_id(0)] += 1 + get_global_offset(0);
})";

constexpr auto shifting_kernel = R"(kernel void k(global const int* from, global int* to) {
    int value = from[get_global_id(0)];
    to[get_global_id(0)] = value;
})";

TEST_F(Handmade, TwoProgramsASubBufferAnOffsetAndAHundredThousandLaunches) {
    const int counter = add_program("/count.cl", counting_kernel);
    const int shifter = add_program("/shift.cl", shifting_kernel);
    const int all = add_ints("all", 32, std::vector<int>(32));
    const int middle = add_part("middle", all, 8, 8);
    const int other = add_ints("other", 8, std::vector<int>(8));
    const Enqueue count = recording.add(Launch{counter, "k", {4}, {2}, {3}, 0, {buffer(middle)}});
    for (int turn = 0; turn < 99'998; ++turn) issue(count);
    read_back(all);
    // Its last work-item leaves the sub-buffer, though not the buffer.
    issue(recording.add(Launch{counter, "k", {4}, {2}, {5}, 0, {buffer(middle)}}));
    // Two names for the same bytes, 8 ints apart.
    issue(recording.add(Launch{shifter, "k", {16}, {4}, {}, 0, {buffer(all), buffer(add_part("rest", all, 8, 24))}}));
    read_back(other);

    const Replay replay = check();
    ASSERT_EQ(replay.unfinished, "");
    ASSERT_THAT(faults_of(replay), ElementsAre("out-of-bounds middle /count.cl:2", "stale-read all /shift.cl:2"));
    EXPECT_EQ(replay.findings[0].launch, 99'998);
    EXPECT_EQ(replay.findings[0].offset, 8 * sizeof(int));
    EXPECT_EQ(replay.findings[1].count, 8);
    EXPECT_THAT(
        report_of(replay.findings[1], recording.programs[replay.findings[1].program]),
        testing::AllOf(HasSubstr("In launch 100000, work-item 0 of group 2 read element 8 of from (the buffer all)"),
                       HasSubstr("3 | to[get_global_id(0)] = value;")));
    std::vector<int> wanted(32);
    std::fill_n(&wanted[8 + 3], 4, 99'998 * (1 + 3));
    EXPECT_EQ(ints_of(replay.output.results.at(0)), wanted);
}

TEST_F(Handmade, ADeviceAndTheReplayLeaveTheSameBytes) {
    constexpr size_t aligned = 1024;  // Ints. A device takes a sub-buffer only at some offsets.
    std::vector<int> counting(2 * aligned);
    std::iota(counting.begin(), counting.end(), 0);
    const int host = recording.add({"host", Layout::list_of(Scalar::i32, counting.size()), bytes_of(counting), true});
    const int all = add_ints("all", counting.size());
    const int half = add_part("half", all, aligned, aligned);
    const int copy = add_ints("copy", 64);
    issue(Copy::of_bytes(host, all, counting.size() * sizeof(int)));
    issue(Pattern{half, 16, 24, bytes_of({-1, -2, -3})});
    issue(recording.add(Launch{add_program("/count.cl", counting_kernel), "k", {8}, {4}, {6}, 0, {buffer(half)}}));
    issue(Copy{{half, {8, 0}, 128}, {copy, {0, 0}, 64}, {64, 4}});
    issue(recording.add(
        Launch{add_program("/shift.cl", shifting_kernel), "k", {64}, {}, {}, 0, {buffer(copy), buffer(all)}}));
    read_back(all);
    read_back(copy);

    const Replay replay = check();
    EXPECT_EQ(replay.verdict(), "clean");
    EXPECT_EQ(ints_of(replay.output.results.at(1)).at(4), -3 + 1 + 6);
    EXPECT_EQ(run_on_device({recording, "cpu"}, {.time_limit = 240}).outputs.at(0).results, replay.output.results);
}

TEST_F(Handmade, TheEndOfAListThatACounterFillsMayStayUnwritten) {
    const auto verdict_for = [&](const std::string& place) {
        recording = {};
        add_program("k.cl", "kernel void k(global int* list, global int* count) { list[" + place + "] = 1; }");
        const int list = add_ints("list", 8, {});
        const int count = add_ints("count", 1, {0});
        recording.commands.push_back(
            {recording.add(Launch{.kernel = "k", .global = {3}, .arguments = {buffer(list), buffer(count)}})});
        recording.commands.push_back({.action = ReadBack{{list, {0, 0}, 32}, {32, 1}}, .after = {0}});
        const Replay replay = check();
        EXPECT_EQ(replay.findings.size(), 1U) << place;
        return std::string(replay.verdict());
    };
    EXPECT_EQ(verdict_for("atomic_inc(count)"), "clean");
    EXPECT_EQ(verdict_for("2 * atomic_inc(count)"), "faulty");
    EXPECT_EQ(verdict_for("get_global_id(0)"), "faulty");
}

TEST_F(Handmade, ThousandsOfAllocationsKeepTheirOwnBounds) {
    const int program = add_program("/count.cl", counting_kernel);
    for (int index = 0; index < 5000; ++index) {
        const size_t count = index == 4321 ? 3 : 4;
        const int allocation = add_ints(fmt::format("list{}", index), count, std::vector<int>(count));
        issue(recording.add(Launch{program, "k", {4}, {}, {}, 0, {buffer(allocation)}}));
    }
    EXPECT_THAT(faults_of(check()), ElementsAre("out-of-bounds list4321 /count.cl:2"));
}

TEST_F(Handmade, MemoryThatOnlyAStoredPointerReachesIsCheckedToo) {
    const int program = add_program("/chase.cu", R"(__global__ void keep(int** slot, int* target) { *slot = target; }
__global__ void chase(int** slot) {
    **slot += 1;
})");
    const int slot = add_ints("slot", 2);
    const int target = add_ints("target", 1, {0});
    issue(recording.add(Launch{program, "keep", {1}, {1}, {}, 0, {buffer(slot), buffer(target)}}));
    issue(recording.add(Launch{program, "chase", {2}, {1}, {}, 0, {buffer(slot)}}));
    EXPECT_THAT(faults_of(check()), ElementsAre("write-race target /chase.cu:3", "stale-read target /chase.cu:3"));
}

TEST_F(Handmade, FreedAndUnwrittenMemoryIsFoundWhereverItIsCopied) {
    const int whole = add_ints("whole", 8);
    const int part = add_part("part", whole, 4, 4);
    const int copy = add_ints("copy", 8);
    issue(Pattern{whole, 0, 24, {7}});
    issue(Copy::of_bytes(whole, copy, 32));
    issue(Free{whole});
    issue(recording.add(Launch{add_program("/count.cl", counting_kernel), "k", {4}, {}, {}, 0, {buffer(part)}}));
    issue(Copy::of_bytes(whole, copy, 32), 20);
    read_back(copy, 21);

    const Replay replay = check();
    ASSERT_THAT(faults_of(replay), ElementsAre("out-of-bounds part /count.cl:2", "out-of-bounds whole host.c:20",
                                               "unwritten-output copy host.c:21"));
    EXPECT_THAT(describe(replay.findings[0]).title, HasSubstr("after it was freed"));
    EXPECT_EQ(replay.findings[2].count, 2);
}

TEST_F(Handmade, StampsStartAgainWithNoRaceLostOrMadeUp) {
    const int program = add_program("/shift.cl", shifting_kernel);
    const int one = add_ints("one", 64, std::vector<int>(64));
    const int other = add_ints("other", 64);
    // Groups of other sizes, so that an old stamp would name another work-item.
    const Enqueue there = recording.add(Launch{program, "k", {64}, {16}, {}, 0, {buffer(one), buffer(other)}});
    const Enqueue back = recording.add(Launch{program, "k", {64}, {2}, {}, 0, {buffer(other), buffer(one)}});
    const Enqueue in_place = recording.add(Launch{program, "k", {64}, {4}, {}, 0, {buffer(one), buffer(one)}});
    for (int turn = 0; turn < 50; ++turn) issue(std::array{there, back, in_place}[turn % 3]);
    issue(
        recording.add(Launch{program, "k", {63}, {1}, {}, 0, {buffer(one), buffer(add_part("shifted", one, 1, 63))}}));
    for (const uint32_t lap : {0, 100, 300}) {
        FindingLog log;
        Machine machine(recording, {.clock_lap = lap});
        RaceDetector races(machine, log);
        machine.listen(races);
        run_commands(machine, {}, 60, programs.supplier_for(recording));
        const std::vector<Finding> findings = log.merged({});
        ASSERT_EQ(findings.size(), 1) << lap;
        EXPECT_EQ(std::pair(findings[0].launch, findings[0].count), std::pair(50, uint64_t{62}));
    }
}

TEST_F(Handmade, TwoReplaysRunAtOnceInOneProcess) {
    const int program = add_program("/tile.cl", R"(kernel void k(global int* values) {
    local int tile[64];
    int own = get_local_id(0), at = get_global_id(0);
    tile[own] = values[(at + 64) % get_global_size(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    values[at] = tile[63 - own] * 3 + at;
    if (at == 0) printf("%d\n", values[0]);
})");
    const int values = add_ints("values", 4096, std::vector<int>(4096, 1));
    const Enqueue launch = recording.add(Launch{program, "k", {4096}, {64}, {}, 0, {buffer(values)}});
    for (int turn = 0; turn < 100; ++turn) issue(launch);
    read_back(values);
    const ProgramSupplier supplier = programs.supplier_for(recording);
    const auto outcome = [&](Schedule schedule, const std::function<void(Machine&, FindingLog&)>& before) {
        const Replay done = replay(recording, {.order = {schedule}, .time_limit = 300}, supplier, before);
        EXPECT_EQ(done.unfinished, "");
        return std::tuple(done.output.results, done.output.printed, faults_of(done), done.findings.at(0).count);
    };
    const std::array alone{outcome(Schedule::serial, {}), outcome(Schedule::reverse, {})};
    ASSERT_NE(std::get<0>(alone[0]), std::get<0>(alone[1]));

    std::latch both_exist(2);
    const auto meet = [&](Machine&, FindingLog&) { both_exist.arrive_and_wait(); };
    auto other = std::async(std::launch::async, outcome, Schedule::reverse, meet);
    EXPECT_EQ(outcome(Schedule::serial, meet), alone[0]);
    EXPECT_EQ(other.get(), alone[1]);
}

TEST_F(Handmade, ARecordingThatNamesNothingOrLeavesItsMemoryIsRefused) {
    const int list = add_ints("list", 4);
    const int program = add_program("/count.cl", counting_kernel);
    const Recording sound = recording;
    const std::vector<std::function<void()>> mistakes{
        [&] { issue(Copy::of_bytes(list, list, 17)); },
        [&] {
            issue(Copy{{list, {0, SIZE_MAX}, 16}, {list, {}, 16}, {16, 2}});
        },
        [&] {
            issue(Pattern{list, 8, 12, {0}});
        },
        [&] { issue(Free{7}); },
        [&] { issue(Enqueue{0}); },
        [&] { add_part("part", list, 2, 3); },
        [&] {
            recording.add(Launch{program + 1, "k", {4}});
        },
        [&] {
            recording.add(Launch{program, "k", {4}, {3}});
        },
        [&] {
            recording.add(Launch{program, "k", {4}, {}, {}, 0, {buffer(1)}});
        },
        [&] { recording.outputs = {list}; }};
    EXPECT_NO_THROW(validate(sound));
    for (const auto& mistake : mistakes) {
        recording = sound;
        mistake();
        EXPECT_THROW(validate(recording), InputError) << &mistake - mistakes.data();
    }
}

}  // namespace
}  // namespace passlens
