// Kernels that a device compiles and the replay does not.
#include "commands/command_fixture.hpp"

namespace passlens {
namespace {

class DeviceOnly : public CommandFixture {
protected:
    DeviceOnly() : CommandFixture(noise(70, 50, CV_8UC4)) {}

    std::string kernel = scratch.write("k.cl", R"(#if !defined(__x86_64__) && !defined(__aarch64__)
#error "for a CPU's driver only"
#endif
kernel void k(global const uchar4* in, global uchar4* out, int width, int height) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x < width && y < height) out[y * width + x] = in[y * width + width - 1 - x];
})");
};

TEST_F(DeviceOnly, RunsAndIsJudged) {
    const Ran ran = passlens({"run", input, "--kernel", kernel, "--device=cpu", "-o", output});
    ASSERT_EQ(ran.status, 0) << ran.err;
    cv::Mat mirrored;
    cv::flip(image, mirrored, 1);
    EXPECT_TRUE(same_pixels(read_image(output).pixels, mirrored));
    const Ran diff = passlens({"diff", input, "--kernel", kernel, "--device=cpu", "--mask=1"});
    EXPECT_EQ(diff.status, 1) << diff.err;
    EXPECT_THAT(diff.out, HasSubstr("Differs"));
}

TEST_F(DeviceOnly, IsNeverCalledCleanOrEqualWithoutItsReplay) {
    const Ran check = passlens({"check", input, "--kernel", kernel});
    EXPECT_EQ(check.status, 2);
    EXPECT_THAT(check.err, HasSubstr("k.cl:2:2: error"));
    const Ran diff = passlens({"diff", input, "--kernel", kernel, "--device=cpu"});
    EXPECT_EQ(diff.status, 3);
    EXPECT_THAT(diff.err, HasSubstr("The replay cannot follow"));
}

TEST_F(DeviceOnly, AMistakeKeepsTheReplaysMessageWithItsLine) {
    const Ran ran = passlens({"run", input, "--device=cpu", "-o", output, "--kernel",
                              scratch.write("bad.cl", "kernel void k(global int* out) {\n    out[0] = missing;\n}")});
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.err, HasSubstr("    2 | out[0] = missing;"));
}

}  // namespace
}  // namespace passlens
