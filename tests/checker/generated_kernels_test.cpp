// Random kernels with atomics, fences, barriers and warps, against happens-before worked out access by access.
#include <bitset>
#include <random>

#include "handmade.hpp"
#include "support/kinds.hpp"

namespace passlens {
namespace {

/// The work-items that act, in two groups of 40: two of one warp, and one of the next.
constexpr int group_items = 40;
constexpr std::array cast{0, 1, 33, 40, 41, 73};
using Actors = std::bitset<cast.size()>;

enum class Act { read, write, count, barrier, warp_barrier, shuffle, fence, signal, wait };

/// One line of a kernel. Each flag is signalled once, on an earlier line than its wait, so no schedule changes who
/// reads from whom.
struct Line {
    Act act;
    Actors who;
    bool is_local = false;  ///< For a barrier or fence in OpenCL: that it orders only local memory.
    int cell = 0;
    Scope scope = Scope::device;
    bool is_ordered = false;  ///< A release or an acquire.
};

bool lies_within(Scope scope, size_t one, size_t other) {
    return cast[one] / group_items == cast[other] / group_items
               ? scope >= Scope::group || cast[one] % group_items / 32 == cast[other] % group_items / 32
               : scope == Scope::device;
}

/// Accesses, between which stands something that is meant to order them, and often does.
std::vector<Line> random_lines(uint32_t seed, bool is_cuda) {
    std::mt19937 random(seed);
    const auto one_in = [&](uint32_t count) { return random() % count == 0; };
    const auto scope = [&] { return one_in(8) ? Scope::group : Scope::device; };
    const bool is_local = one_in(3);
    const size_t cast_size = is_local || one_in(3) ? 3 : cast.size();
    std::vector<Line> lines;
    Actors before;
    for (int step = 0, flag = 0; step < 4; ++step) {
        Actors who = 1 << random() % cast_size;
        const auto act = static_cast<Act>(random() % 3);
        while (act != Act::write && one_in(2)) who.set(random() % cast_size);
        const bool only_local = !is_cuda && is_local != one_in(10);
        const uint32_t link = step == 0 ? 99 : random() % (cast_size == 3 ? 10 : 8);
        if (link == 7 || link == 8) lines.push_back({Act::barrier, {}, only_local});
        if (link == 9) lines.push_back({one_in(4) ? Act::shuffle : Act::warp_barrier, {}, only_local});
        for (size_t giver = 0; link < 7 && giver < cast.size(); ++giver) {
            if (!before[giver] || one_in(16)) continue;
            const bool fences_first = one_in(2);
            const bool fences_last = one_in(2);
            if (fences_first) lines.push_back({Act::fence, 1U << giver, only_local, 0, scope()});
            lines.push_back({Act::signal, 1U << giver, false, flag, scope(), !fences_first && !one_in(10)});
            lines.push_back({Act::wait, who, false, flag++, scope(), !fences_last && !one_in(10)});
            if (fences_last) lines.push_back({Act::fence, who, only_local, 0, scope()});
        }
        lines.push_back({act, who, is_local, one_in(6) ? 1 : 0, scope()});
        before = who;
    }
    return lines;
}

std::string opencl_statement(const Line& line, size_t number) {
    const std::string place = fmt::format("{}[{}]", line.is_local ? "t" : "g", line.cell);
    const auto* scope = line.scope == Scope::device ? "memory_scope_device" : "memory_scope_work_group";
    const auto* spaces = line.is_local ? "CLK_LOCAL_MEM_FENCE" : "CLK_GLOBAL_MEM_FENCE";
    const std::string flag = fmt::format("(atomic_int*)flags + {}", line.cell);
    switch (line.act) {
    case Act::read:
        return fmt::format("sum += {};", place);
    case Act::write:
        return fmt::format("{} = {} + x;", place, 1000 * number);
    case Act::count:
        return fmt::format("atomic_fetch_add_explicit((atomic_int*)&{}, 1, memory_order_relaxed, {});", place, scope);
    case Act::barrier:
        return fmt::format("barrier({});", spaces);
    case Act::warp_barrier:
        return fmt::format("sub_group_barrier({});", spaces);
    case Act::shuffle:
        return "sum = sub_group_broadcast(sum, 0);";
    case Act::fence:
        return fmt::format("atomic_work_item_fence({}, memory_order_acq_rel, {});", spaces, scope);
    case Act::signal:
        return fmt::format("atomic_store_explicit({}, 1, memory_order_{}, {});", flag,
                           line.is_ordered ? "release" : "relaxed", scope);
    case Act::wait:
        break;
    }
    return fmt::format("while (!atomic_load_explicit({}, memory_order_{}, {}));", flag,
                       line.is_ordered ? "acquire" : "relaxed", scope);
}

std::string cuda_statement(const Line& line, size_t number) {
    const auto* suffix = line.scope == Scope::device ? "" : "_block";
    const std::string flag = fmt::format("cuda::atomic_ref<int, cuda::thread_scope_{}>(flags[{}])",
                                         line.scope == Scope::device ? "device" : "block", line.cell);
    switch (line.act) {
    case Act::count:
        return fmt::format("atomicAdd{}(&{}[{}], 1);", suffix, line.is_local ? "t" : "g", line.cell);
    case Act::barrier:
        return "__syncthreads();";
    case Act::warp_barrier:
        return "__syncwarp();";
    case Act::shuffle:
        return "sum = __shfl_sync(0xffffffff, sum, 0);";
    case Act::fence:
        return fmt::format("__threadfence{}();", suffix);
    case Act::signal:
        return fmt::format("{}.store(1, cuda::memory_order_{});", flag, line.is_ordered ? "release" : "relaxed");
    case Act::wait:
        return fmt::format("while (!{}.load(cuda::memory_order_{}));", flag, line.is_ordered ? "acquire" : "relaxed");
    default:
        return opencl_statement(line, number);
    }
}

constexpr int first_line = 4;

std::string source_of(const std::vector<Line>& lines, bool is_cuda) {
    std::string text =
        is_cuda
            ? "#include <cuda/atomic>\n__global__ void k(int* g, int* flags, int* out) { __shared__ int t[2];\n"
              "int l = threadIdx.x, x = blockIdx.x * blockDim.x + l, sum = 0; if (l < 2) t[l] = 0; __syncthreads();\n"
            : "#pragma OPENCL EXTENSION cl_khr_subgroups : enable\n"
              "kernel void k(global int* g, global int* flags, global int* out) { local int t[2];\n"
              "int l = get_local_id(0), x = get_global_id(0), sum = 0; if (l < 2) t[l] = 0; "
              "barrier(CLK_LOCAL_MEM_FENCE);\n";
    for (size_t number = first_line; const Line& line : lines) {
        std::vector<std::string> tests;
        for (size_t actor = 0; actor < cast.size(); ++actor)
            if (line.who[actor]) tests.push_back(fmt::format("x == {}", cast[actor]));
        if (line.who.any()) text += fmt::format("if ({}) ", fmt::join(tests, " || "));
        text += (is_cuda ? cuda_statement : opencl_statement)(line, number++) + "\n";
    }
    return text + "out[x] = sum; }";
}

/// Runs the lines one after another, and keeps for each actor the set of all accesses that came before it.
class Oracle {
public:
    Oracle(const std::vector<Line>& lines, bool is_cuda) : is_cuda_(is_cuda) {
        for (int number = first_line; const Line& line : lines) {
            if (line.act == Act::barrier || line.act == Act::warp_barrier) meet(line);
            for (size_t actor = 0; actor < cast.size(); ++actor)
                if (line.who[actor]) act(line, number, actor);
            ++number;
        }
    }

    /// The pairs of lines that race, the lower first.
    std::set<std::pair<int, int>> races;

private:
    using Accesses = std::bitset<512>;

    struct Access {
        size_t actor;
        int number;
        Line line;
    };

    /// What one actor gave away, and how far it may go.
    struct Release {
        size_t actor;
        Scope scope;
        Accesses accesses;
    };

    struct Actor {
        Accesses before;
        std::vector<Release> fenced, seen;
    };

    static bool is_flag(const Line& line) { return line.act == Act::signal || line.act == Act::wait; }

    /// An atomic carries them no further than its own scope.
    static std::vector<Release> within(Scope scope, std::vector<Release> releases) {
        for (Release& release : releases) release.scope = std::min(release.scope, scope);
        return releases;
    }

    /// Of the kinds of memory that the line orders.
    Accesses ordered_by(const Line& line, Accesses accesses) const {
        for (size_t index = 0; !is_cuda_ && index < accesses_.size(); ++index)
            if (accesses_[index].line.is_local != line.is_local) accesses.reset(index);
        return accesses;
    }

    void meet(const Line& line) {
        const auto earlier = actors_;
        for (size_t one = 0; one < cast.size(); ++one)
            for (size_t other = 0; other < cast.size(); ++other) {
                if (!lies_within(line.act == Act::barrier ? Scope::group : Scope::warp, one, other)) continue;
                actors_[one].before |= ordered_by(line, earlier[other].before);
                if (!is_cuda_ || line.act != Act::barrier || one == other) continue;
                std::ranges::copy(earlier[other].fenced, std::back_inserter(actors_[one].fenced));
                std::ranges::copy(earlier[other].seen, std::back_inserter(actors_[one].seen));
            }
    }

    void acquire(const Line& line, size_t actor, Scope scope, const std::vector<Release>& releases) {
        for (const Release& release : releases)
            if (lies_within(std::min(scope, release.scope), actor, release.actor))
                actors_[actor].before |= ordered_by(line, release.accesses);
    }

    void access(const Line& line, int number, size_t actor) {
        const auto writes = [](const Line& each) { return each.act != Act::read && each.act != Act::wait; };
        const auto is_atomic = [](const Line& each) { return each.act >= Act::count; };
        for (size_t index = 0; const Access& other : accesses_) {
            const bool is_ordered = actors_[actor].before[index++];
            const bool is_same = is_flag(line) == is_flag(other.line) && line.is_local == other.line.is_local &&
                                 line.cell == other.line.cell &&
                                 (!line.is_local || lies_within(Scope::group, actor, other.actor));
            const bool agree = is_atomic(line) && is_atomic(other.line) &&
                               lies_within(std::min(line.scope, other.line.scope), actor, other.actor);
            if (is_same && !is_ordered && !agree && (writes(line) || writes(other.line)))
                races.emplace(other.number, number);
        }
        actors_[actor].before.set(accesses_.size());
        accesses_.push_back({actor, number, line});
    }

    void act(const Line& line, int number, size_t actor) {
        Actor& own = actors_[actor];
        if (line.act == Act::fence) {
            acquire(line, actor, line.scope, own.seen);
            own.fenced.push_back({actor, line.scope, ordered_by(line, own.before)});
            return;
        }
        access(line, number, actor);
        if (line.act == Act::signal) {
            flags_[line.cell] = within(line.scope, own.fenced);
            if (line.is_ordered) flags_[line.cell].push_back({actor, line.scope, ordered_by(line, own.before)});
        } else if (line.act == Act::wait) {
            std::ranges::copy(within(line.scope, flags_[line.cell]), std::back_inserter(own.seen));
            if (line.is_ordered) acquire(line, actor, line.scope, flags_[line.cell]);
            if (is_cuda_)
                for (const Release& fence : own.fenced)
                    acquire(line, actor, std::min(fence.scope, line.scope), flags_[line.cell]);
        }
    }

    bool is_cuda_;
    std::array<Actor, cast.size()> actors_;
    std::vector<Access> accesses_;
    std::map<int, std::vector<Release>> flags_;
};

class GeneratedKernels : public Handmade, public testing::WithParamInterface<bool> {};

TEST_P(GeneratedKernels, RaceAsTheOracleSaysUnderEverySchedule) {
    const bool is_cuda = GetParam();
    const char* more = std::getenv("PASSLENS_TEST_KERNELS");
    const int kernels = more ? std::stoi(more) : 80;
    int racy = 0;
    for (int seed = 0; seed < kernels; ++seed) {
        const std::vector<Line> lines = random_lines(seed, is_cuda);
        const Oracle oracle(lines, is_cuda);
        recording = {};
        add_program(is_cuda ? "k.cu" : "k.cl", source_of(lines, is_cuda));
        if (!is_cuda) recording.programs[0].options = {"-cl-std=CL2.0"};
        Launch launch{.kernel = "k", .global = {2 * size_t{group_items}}, .local = {group_items}};
        for (const char* name : {"g", "flags", "out"})
            launch.arguments.push_back(buffer(add_ints(name, 80, std::vector<int>(80))));
        issue(recording.add(launch));
        for (const Schedule schedule : all_schedules) {
            SCOPED_TRACE(fmt::format("seed {}, {}\n{}", seed, name_of(schedule), recording.programs[0].text));
            const Replay replay = check({schedule, static_cast<uint32_t>(seed)});
            ASSERT_EQ(replay.verdict(), oracle.races.empty() ? "clean" : "faulty")
                << testing::PrintToString(oracle.races) << testing::PrintToString(faults_of(replay));
            for (const Finding& found : replay.findings)
                ASSERT_THAT(
                    oracle.races,
                    testing::Contains(std::pair<int, int>(std::minmax(found.place.line, found.other_place.line))));
        }
        racy += oracle.races.empty() ? 0 : 1;
    }
    EXPECT_GT(racy, kernels / 5);
    EXPECT_LT(racy, kernels * 4 / 5);
}

INSTANTIATE_TEST_SUITE_P(Each, GeneratedKernels, testing::Bool(),
                         [](const auto& test) { return test.param ? "Cuda" : "OpenCl"; });

}  // namespace
}  // namespace passlens
