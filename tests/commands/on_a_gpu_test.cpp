#include "background/kernel_live.hpp"
#include "commands/command_fixture.hpp"
#include "support/kernels.hpp"
#include "system/text_file.hpp"

namespace passlens {
namespace {

std::string kernel_that(const std::string& body) {
    return "kernel void k(global const uchar* in, global volatile uchar* out) { int p = get_global_id(0);\n" + body +
           "\n}";
}

constexpr auto loops_for_ever = "for (uchar n = 0; n < 300; ++n) out[p] = in[p];";

class OnAPretendGpu : public CommandFixture {
protected:
    OnAPretendGpu() : CommandFixture(noise(8, 4, CV_8U)) {}

    Ran command(const std::string& name, const std::string& source, Words more = {}) {
        scratch.write("calls", "");
        more.insert(more.begin(), {name, scratch.write("k.cl", source), "--image", input});
        if (name == "run") more.insert(more.end(), {"-o", output});
        return passlens(more, layer);
    }

    std::string calls() const { return read_text_file(scratch / "calls", "log"); }

    Words layer{"OPENCL_LAYERS=" PRETEND_GPU_LAYER, "CALLS_FILE=" + scratch / "calls"};
};

TEST_F(OnAPretendGpu, AKernelThatDoesNotEndIsNotSent) {
    for (const std::string name : {"run", "diff"}) {
        const Ran ran = command(name, kernel_that(loops_for_ever), {"--timeout=5"});
        EXPECT_EQ(ran.status, 3);
        EXPECT_THAT(ran.err, HasSubstr("was not sent"));
        EXPECT_EQ(calls(), "");
    }
}

TEST_F(OnAPretendGpu, AKernelThatTheReplayDoesNotSupportIsSent) {
    const std::string source = kernel_that("__asm__ volatile(\"nop\"); out[p] = in[p];");
    ASSERT_EQ(command("check", source).status, 3);
    const Ran ran = command("run", source);
    ASSERT_EQ(ran.status, 0) << ran.err;
    EXPECT_TRUE(same_pixels(read_image(output).pixels, image));
}

TEST_F(OnAPretendGpu, AKernelRunsOnceAndItsFirstLaunchIsNotTimed) {
    layer.emplace_back("FIRST_LAUNCH_SECONDS=2");
    const Ran ran = command("run", kernel_that("if (p == 0) printf(\"hello\\n\"); out[p] += in[p];"), {"--json"});
    ASSERT_EQ(ran.status, 0) << ran.err;
    EXPECT_THAT(calls(), testing::MatchesRegex("build [^\n]*\nlaunch\n"));
    EXPECT_EQ(ran.err.find("hello"), ran.err.rfind("hello"));
    EXPECT_THAT(ran.err, HasSubstr("hello"));
    EXPECT_TRUE(same_pixels(read_image(output).pixels, image));
    EXPECT_THAT(ran.json()["ms"].get<double>(), testing::AllOf(testing::Gt(0), testing::Lt(2000)));
}

TEST_F(OnAPretendGpu, AnEditToAnyHeaderChangesTheBuildOptions) {
    scratch.write("parts/outer.h", "#pragma once\n  #  include \"inner.h\"\n#include <far.h>\n#include NAMED\n");
    scratch.write("parts/inner.h", "#include \"outer.h\"\n");
    scratch.write("inc/far.h", "");
    scratch.write("inc/named.h", "");
    const auto options = [&] {
        const Ran ran =
            command("run", "#define NAMED \"named.h\"\n#include \"parts/outer.h\"\n" + kernel_that("out[p] = 1;"),
                    {"--options=-Iinc"});
        EXPECT_EQ(ran.status, 0) << ran.err;
        return calls();
    };
    std::string before = options();
    scratch.write("parts/unused.h", "// edited");
    EXPECT_EQ(options(), before);
    for (const char* header : {"parts/inner.h", "inc/far.h", "inc/named.h"}) {
        scratch.write(header, "// edited");
        const std::string after = options();
        EXPECT_NE(std::exchange(before, after), after) << header;
    }
}

/// The loader reads its layers once, so this needs a process of its own.
TEST_F(OnAPretendGpu, TheWorkbenchSendsNoKernelThatDoesNotEnd) {
    scratch.write("calls", "");
    const Ran ran = run_program({layer[0], layer[1], PASSLENS_PROGRAMS "/compute_tests",
                                 "--gtest_also_run_disabled_tests", "--gtest_filter=*UnderThePretendGpu"});
    EXPECT_THAT(ran.out, HasSubstr("PASSED  ] 1 test"));
    EXPECT_EQ(calls(), "");
}

TEST_F(Kernels, DISABLED_EndlessUnderThePretendGpu) {
    KernelLive live([] {}, 4);
    const auto settle = [&] {
        while (live.diagnosis().jobs > 0) std::this_thread::sleep_for(std::chrono::milliseconds(10));
    };
    live.submit({.document = document_of(kernel_that(loops_for_ever), ""), .on_device = true}, 1);
    settle();
    EXPECT_THAT(live.diagnosis().error, HasSubstr("was not sent"));
    live.run_many_times();
    settle();
    EXPECT_FALSE(live.diagnosis().variation);
}

}  // namespace
}  // namespace passlens
