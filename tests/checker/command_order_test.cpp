// Random commands in several queues, against the paths of their graph.
#include "ordering/command_order.hpp"

#include <bitset>
#include <random>

#include "handmade.hpp"

namespace passlens {
namespace {

constexpr int command_count = 8;

class RandomCommands : public Handmade {
protected:
    /// Each reads or writes one of four ints, by a launch, a fill or a read-back.
    void record(uint32_t seed) {
        std::mt19937 random(seed);
        recording = {};
        add_program(
            "k.cl",
            "kernel void put(global int* a) { *a = 1; } kernel void get(global int* a) { if (*a == 9) *a = 0; }");
        const int cells = add_ints("cells", 4, {0, 0, 0, 0});
        std::bitset<command_count> awaited;
        for (int index = 0; index < command_count; ++index) {
            const size_t cell = cell_of[index] = random() % 4;
            writes[index] = random() % 2 == 0;
            HostCommand command{.blocks = random() % 4 == 0};
            Argument pointer = buffer(cells);
            pointer.displacement = static_cast<int64_t>(4 * cell);
            if (random() % 2 == 0)
                command.action = recording.add(
                    Launch{.kernel = writes[index] ? "put" : "get", .global = {1}, .arguments = {pointer}});
            else if (writes[index])
                command.action = Pattern{cells, 4 * cell, 4, {0}};
            else
                command.action = ReadBack{{cells, {4 * cell, 0}, 4}, {4, 1}};
            before[index] = awaited;
            for (int earlier = 0; earlier < index; ++earlier) {
                if (random() % 3 != 0) continue;
                command.after.push_back(earlier);
                (before[index] |= before[earlier]).set(earlier);
            }
            if (command.blocks) (awaited = before[index]).set(index);
            recording.commands.push_back(command);
        }
        recording.add(Launch{.kernel = "put", .global = {1}, .arguments = {buffer(cells)}});
        recording.add(Launch{.kernel = "get", .global = {1}, .arguments = {buffer(cells)}});
    }

    std::array<std::bitset<command_count>, command_count> before;
    std::array<size_t, command_count> cell_of{};
    std::array<bool, command_count> writes{};
};

TEST_F(RandomCommands, AreUnorderedWhereNoPathJoinsThem) {
    int faulty = 0;
    for (uint32_t seed = 0; seed < 500; ++seed) {
        record(seed);
        std::vector<bool> overlaps(command_count);
        bool conflicts = false;
        for (int later = 0; later < command_count; ++later)
            for (int earlier = 0; earlier < later; ++earlier) {
                if (before[later][earlier]) continue;
                overlaps[earlier] = overlaps[later] = true;
                conflicts |= cell_of[earlier] == cell_of[later] && (writes[earlier] || writes[later]);
            }
        ASSERT_EQ(overlapping_commands(recording.commands), overlaps) << seed;
        const Replay replay = check();
        ASSERT_EQ(replay.verdict(), conflicts ? "faulty" : "clean") << seed;
        for (const Finding& found : replay.findings) ASSERT_EQ(found.kind, FindingKind::unordered_commands);
        faulty += conflicts ? 1 : 0;
    }
    EXPECT_THAT(faulty, testing::AllOf(testing::Gt(100), testing::Lt(450)));
}

}  // namespace
}  // namespace passlens
