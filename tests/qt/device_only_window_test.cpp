#include <QtWidgets>

#include "qt/window_fixture.hpp"

namespace passlens {
namespace {

TEST_F(Window, ShowsAKernelThatOnlyTheDeviceCompilesAndNeverCallsItClean) {
    const cv::Mat image = noise(70, 50, CV_8U);
    open_image(image);
    drop(scratch.write("same.txt", "1"));
    drop(scratch.write("k.cl", R"(#if !defined(__x86_64__) && !defined(__aarch64__)
#error "for a CPU's driver only"
#endif
kernel void k(global const uchar* in, global uchar* out, int width, int height) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x < width && y < height) out[y * width + x] = in[y * width + x];
})"));
    EXPECT_THAT(text_of("diagnosis"), HasSubstr("k.cl:2:2: error")) << "until the user allows the device";
    window.session().trust(*window.session().project().kernel);
    window.session().set_wants_device(true);
    settle();
    EXPECT_THAT(window.canvas().panes()[1].title, HasSubstr("Real device"));
    EXPECT_TRUE(same_pixels(window.session().results().pixels, image));
    EXPECT_THAT(text_of("verdict"),
                testing::AllOf(HasSubstr("picture matches"), HasSubstr("Incomplete"), Not(HasSubstr("no fault"))));
    EXPECT_THAT(text_of("diagnosis"), testing::AllOf(HasSubstr("The replay cannot follow"), HasSubstr("k.cl:2:2")));
    keep_screenshot("device-only");
}

}  // namespace
}  // namespace passlens
