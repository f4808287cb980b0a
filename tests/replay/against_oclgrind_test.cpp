#include "support/kernels.hpp"
#include "support/program.hpp"
#include "support/property.hpp"

namespace passlens {
namespace {

/// A few reads, writes and barriers. Only one space is at risk in a kernel, and no two writes have the same value.
std::string generated_kernel(uint64_t seed) {
    cv::RNG random(seed);
    const auto pick = [&](std::initializer_list<const char*> choices) {
        return choices.begin()[random.uniform(0, static_cast<int>(choices.size()))];
    };
    const bool local = seed % 2 == 0;
    std::string body;
    for (int step = 1; step <= 4; ++step) {
        const std::string place = local ? fmt::format("t[{}]", pick({"l", "l", "l", "l ^ 1", "7 - l", "l / 2"}))
                                        : fmt::format("g[{}]", pick({"x", "x", "x", "x ^ 1", "x ^ 8", "x / 2"}));
        const std::string access = random.uniform(0, 2) == 0 ? fmt::format("sum += {};", place)
                                                             : fmt::format("{} = {} + x;", place, 100 * step);
        body += fmt::format("{} {}\n{}\n", pick({"", "", "", "if (l % 2)", "if (l == 3)"}), access,
                            pick({"", "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);",
                                  "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);"}));
    }
    return fmt::format(
        "kernel void k(global volatile int* g, global int* out) {{\nlocal volatile int t[8]; int l = get_local_id(0), "
        "x = get_global_id(0), sum = 0;\n"
        "t[l] = 0; barrier(CLK_LOCAL_MEM_FENCE);\n{}out[x] = sum;\n}}\n",
        body);
}

TEST_F(Kernels, RacesAgreeWithOclgrind) {
    int racy = 0;
    constexpr int kernels = 60;
    for_seeds(kernels, [&](uint64_t seed) {
        const std::string source = generated_kernel(seed);
        RC_LOG() << source;
        const Replay replay = check(bind(source, R"(result = 'out'
            buffers.g = { type = 'i32', count = 16, fill = 'zero' }
            buffers.out = { type = 'i32', count = 16 }
            launch = [{ name = 'k', global = [16], local = [8], args = ['g', 'out'] }])")
                                        .job);
        const std::string simulation =
            fmt::format("{}\nk\n16 1 1\n8 1 1\n<size=64 fill=0>\n<size=64 fill=0>\n", scratch.write("k.cl", source));
        const Ran theirs =
            run_program({"oclgrind-kernel", "--num-threads", "1", "--data-races", scratch.write("k.sim", simulation)});
        RC_ASSERT(theirs.status == 0);
        RC_ASSERT(replay.has_faults() == (theirs.err.find("data race") != std::string::npos));
        racy += replay.has_faults() ? 1 : 0;
    });
    EXPECT_GT(racy, kernels / 5);
    EXPECT_LT(racy, kernels * 4 / 5);
}

}  // namespace
}  // namespace passlens
