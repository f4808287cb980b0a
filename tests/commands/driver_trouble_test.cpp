// Caches and compilers that let us down.
#include <fstream>

#include "commands/command_fixture.hpp"

namespace passlens {
namespace {

class DriverTrouble : public CommandFixture {
protected:
    void expect_box(const Words& prefix, const std::string& strategy = "direct") {
        const Ran ran =
            passlens({"run", input, "--mask=box", "--device=cpu", "--strategy", strategy, "-o", output}, prefix);
        ASSERT_EQ(ran.status, 0) << ran.err;
        EXPECT_TRUE(same_pixels(read_image(output).pixels, oracle(image, stage_from("box"))));
    }

    void garble_compiled_files() const {
        int garbled = 0;
        for (const auto& file : fs::recursive_directory_iterator(scratch / "cache"))
            if (file.path().extension() == ".so" || file.path().extension() == ".bc")
                garbled += std::fstream(file.path()).seekp(64) << std::string(file.file_size() - 64, 'x') ? 1 : 0;
        EXPECT_GT(garbled, 0);
    }

    Words own_cache{"XDG_CACHE_HOME=" + scratch / "cache"};
};

TEST_F(DriverTrouble, DamageToTheDriversCacheAloneStopsNothing) {
    const Words kernel{"diff", input, "--device=cpu", "--kernel",
                       scratch.write("k.cl",
                                     "kernel void k(global const uchar* in, global uchar* out, int width, int height) {"
                                     "int x = get_global_id(0), y = get_global_id(1);"
                                     "if (x < width && y < height) out[y * width + x] = in[y * width + x]; }")};
    for (int start = 0; start < 2; ++start) {
        expect_box(own_cache);
        EXPECT_THAT(passlens(kernel, own_cache).out, HasSubstr("Equal"));
        garble_compiled_files();
    }
}

TEST_F(DriverTrouble, ACacheThatCannotBeWrittenStopsNothing) {
    scratch.write("cache", "a file where the folder should be");
    make_folder(scratch / "tmp");
    expect_box({own_cache[0], "POCL_CACHE_DIR=/proc/none", "TMPDIR=" + scratch / "tmp"});
    EXPECT_FALSE(fs::is_empty(scratch / "tmp"));
}

TEST_F(DriverTrouble, AutoFallsBackWhenTheCompilerRejectsItsChoice) {
    Words rejecting{own_cache[0], "OPENCL_LAYERS=" FAILING_DEVICE_LAYER, "REJECTED_OPTION=-DLANES"};
    expect_box(rejecting, "auto");
    const Ran named = passlens({"run", input, "--mask=box", "--device=cpu", "--strategy=cpu", "-o", output}, rejecting);
    EXPECT_EQ(named.status, 3);
    EXPECT_THAT(named.err, HasSubstr("rejected"));
}

// Drivers built on Clang let these through, and others need not.
TEST(KernelSources, UseNoVariadicMacro) {
    for (const auto& file : fs::directory_iterator(PASSLENS_SOURCES "/kernels"))
        EXPECT_THAT(read_file(file, "kernel", 1 << 20),
                    Not(testing::ContainsRegex("#define [A-Za-z_]+\\([^)]*\\.\\.\\.")))
            << file.path();
}

}  // namespace
}  // namespace passlens
