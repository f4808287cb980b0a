#include "launch/wide_numbers.hpp"

#include <random>

#include "projects/project_file.hpp"
#include "support/kernels.hpp"
#include "support/program.hpp"

namespace passlens {
namespace {

TEST(WideNumbers, FormulasKeepEveryDigit) {
    const Formulas formulas({640, 480, 3}, {});
    const auto text = [&](const std::string& formula) { return wide_text(number_for(Scalar::u64, formula, formulas)); };
    std::mt19937_64 random(1);
    for (int run = 0; run < 200; ++run) {
        const uint64_t number = random();
        const uint64_t step = random() % 1000 + 1;
        EXPECT_EQ(text(fmt::format("{:#x}UL", number)), std::to_string(number));
        EXPECT_EQ(text(fmt::format("floor({} / {}) - width", number, step)), std::to_string(number / step - 640));
        EXPECT_EQ(text(fmt::format("({} * 2^40 + 2^40) / 2^40 - 1", number)), std::to_string(number));
    }
    EXPECT_EQ(text("2^64 - 1"), "18446744073709551615");
    EXPECT_EQ(text("1e+19 + 1"), "10000000000000000001");
    EXPECT_THAT(refusal([&] { text("sqrt(2) * 2^60"); }), HasSubstr("last digit"));
    EXPECT_THAT(formulas.options("-DSEED={2^63 - 1}"), testing::ElementsAre("-DSEED=9223372036854775807"));
    for (const char* formula : {"-2^2", "2^3^2", "7 / 2 * 3", "2 * -3 - 1", "round_up(height, 7)", "ceil(-7 / 2)",
                                "max(1, width, 3) - min(2, 1)", "2^-2"})
        EXPECT_EQ(formulas.exact(formula), formulas.number(formula)) << formula;
}

TEST_F(Kernels, WideArgumentsMembersAndListsArriveAndAreReportedExactly) {
    scratch.write("k.cl", R"(typedef struct { int a; long b; } Pair;
        kernel void k(global ulong* out, global const ulong* list, ulong u, long s, Pair p) {
            out[0] = u; out[1] = s; out[2] = p.b; out[3] = list[0]; })");
    const auto run_with = [&](const std::string& unsigned_value, const char* venue) {
        const std::string path = scratch.write("k.passlens", R"(format = 1
            image = "sample:dot:8x8"
            [kernel]
            file = "k.cl"
            result = "out"
            buffers = { out = { count = 4, type = "u64" }, list = { fill = [9007199254740993] } }
            [[kernel.launch]]
            name = "k"
            global = [1]
            args = ["out", "list", ")" + unsigned_value + R"(", -9223372036854775807, [1, "2^62 + 1"]])");
        Project project = read_project(path);
        project.wording = {};
        scratch.write("k.passlens", project_text(project, path));
        return passlens({"run", path, "--json", "-o", scratch / "out.tif", venue});
    };
    for (const char* venue : {"--device=cpu", "--schedule=serial"}) {
        const Ran ran = run_with("18446744073709551615", venue);
        ASSERT_EQ(ran.status, 0) << ran.err;
        EXPECT_EQ(ran.json()["values"].dump(),
                  "[18446744073709551615,9223372036854775809,4611686018427387905,9007199254740993]");
    }
    EXPECT_THAT(run_with("2^64", "--schedule=serial").out, HasSubstr("u64 cannot hold"));
}

}  // namespace
}  // namespace passlens
