// The clock against happens-before as a graph, whose paths are simply followed.
#include <bitset>
#include <random>

#include <gmock/gmock.h>

#include "ordering/clock.hpp"

namespace passlens {
namespace {

constexpr size_t steps_a_history = 150;
constexpr uint32_t group_count = 3;
/// Two in each of two warps.
constexpr std::array<uint32_t, 4> active_items{0, 1, 32, 33};

struct Agent {
    uint32_t group, item;

    bool lies_within(Scope scope, const Agent& of) const {
        return scope == Scope::device || (group == of.group && (scope == Scope::group || item / 32 == of.item / 32));
    }
    auto operator<=>(const Agent&) const = default;
};

/// Random accesses, barriers, releases and acquires, told to a clock and drawn in a graph.
class RandomHistory {
public:
    explicit RandomHistory(uint32_t seed) : random_(seed) {
        clock_.begin_launch({1, {64, 1, 1}, {group_count, 1, 1}});
        for (uint32_t group = 0; group < group_count; ++group) clock_.begin_group(times_[group], group);
    }

    void step() {
        const Agent agent{static_cast<uint32_t>(random_() % group_count),
                          active_items[random_() % active_items.size()]};
        const auto scope = static_cast<Scope>(1 + random_() % 3);
        Location& location = locations_[random_() % locations_.size()];
        const auto choice = random_() % 20;
        if (choice < 9) {
            access(agent);
        } else if (choice < 13) {
            clock_.release(times_[agent.group], {agent.group, agent.item, scope}, location.signal);
            location.releases.push_back({agent, scope, before_[agent]});
        } else if (choice < 18) {
            clock_.acquire(times_[agent.group], {agent.group, agent.item, scope}, location.signal);
            for (const Release& release : location.releases)
                if (agent.lies_within(release.scope, release.agent) && release.agent.lies_within(scope, agent))
                    before_[agent] |= release.before;
        } else if (choice < 19) {
            barrier(agent.group);
        } else {
            location = {};
        }
    }

    int ordered_across_groups = 0, races = 0;

private:
    using Accesses = std::bitset<steps_a_history>;

    struct Release {
        Agent agent;
        Scope scope;
        Accesses before;
    };

    struct Location {
        Signal signal;
        std::vector<Release> releases;
    };

    void access(const Agent& agent) {
        const Clock::Moment now = Clock::moment_of(times_[agent.group], agent.item);
        for (size_t index = 0; const auto& [other, stamp] : accesses_) {
            const bool is_ordered = before_[agent][index++];
            const Race across = other.group == agent.group ? Race::items : Race::groups;
            ASSERT_EQ(clock_.race(stamp, now), is_ordered ? Race::none : across);
            races += is_ordered ? 0 : 1;
            ordered_across_groups += is_ordered && across == Race::groups ? 1 : 0;
        }
        ASSERT_EQ(clock_.actor_of(now.stamp), (Actor{{agent.item, 0, 0}, {agent.group, 0, 0}}));
        before_[agent].set(accesses_.size());
        accesses_.emplace_back(agent, now.stamp);
    }

    void barrier(uint32_t group) {
        clock_.barrier(times_[group]);
        Accesses all;
        for (const uint32_t item : active_items) all |= before_[{group, item}];
        for (const uint32_t item : active_items) before_[{group, item}] = all;
    }

    std::mt19937 random_;
    Clock clock_;
    std::array<Clock::GroupTime, group_count> times_;
    std::array<Location, 2> locations_;
    std::map<Agent, Accesses> before_;
    std::vector<std::pair<Agent, uint32_t>> accesses_;
};

TEST(Ordering, AgreesWithAHappensBeforeGraph) {
    int ordered_across_groups = 0;
    int races = 0;
    for (uint32_t seed = 0; seed < 200; ++seed) {
        RandomHistory history(seed);
        for (size_t step = 0; step < steps_a_history; ++step)
            ASSERT_NO_FATAL_FAILURE(history.step()) << "seed " << seed;
        ordered_across_groups += history.ordered_across_groups;
        races += history.races;
    }
    EXPECT_GT(ordered_across_groups, 1000);
    EXPECT_GT(races, 1000);
}

TEST(Ordering, FencesHandOnThroughRelaxedAtomics) {
    Clock clock;
    clock.begin_launch({1, {1, 1, 1}, {2, 1, 1}});
    std::array<Clock::GroupTime, 2> times;
    for (uint32_t group = 0; group < 2; ++group) clock.begin_group(times[group], group);
    const uint32_t before_fence = Clock::moment_of(times[0], 0).stamp;
    Signal fenced;
    clock.release(times[0], {0, 0, Scope::device}, fenced);
    const uint32_t after_fence = Clock::moment_of(times[0], 0).stamp;
    Signal flag;
    flag.add(fenced);
    Signal seen;
    seen.add(flag);
    clock.acquire(times[1], {1, 0, Scope::group}, seen);
    EXPECT_EQ(clock.race(before_fence, Clock::moment_of(times[1], 0)), Race::groups);
    clock.acquire(times[1], {1, 0, Scope::device}, seen);
    EXPECT_EQ(clock.race(before_fence, Clock::moment_of(times[1], 0)), Race::none);
    EXPECT_EQ(clock.race(after_fence, Clock::moment_of(times[1], 0)), Race::groups);
}

TEST(Ordering, StampsOutlastFiveThousandLaunchesAt1080p) {
    const Grid grid{2, {64, 64, 1}, {30, 17, 1}};
    Clock clock;
    Clock::GroupTime time;
    int restarts = 0;
    for (int launch = 0; launch < 5000; ++launch) {
        clock.begin_launch(grid);
        restarts += clock.has_restarted() ? 1 : 0;
        for (uint32_t group = 0; group < grid.group_count(); ++group) clock.begin_group(time, group);
    }
    EXPECT_THAT(restarts, testing::AllOf(testing::Gt(2), testing::Lt(50)));
}

}  // namespace
}  // namespace passlens
