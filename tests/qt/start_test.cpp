#include <QSurfaceFormat>

#include "qt/window_fixture.hpp"

namespace passlens {
namespace {

TEST(Start, AsksForDesktopOpenglByName) {
    EXPECT_EQ(QSurfaceFormat::defaultFormat().renderableType(), QSurfaceFormat::OpenGL);
}

TEST_F(Window, ChannelsThatWereAskedForOutlastEachGuess) {
    const std::string text =
        "kernel void k(global const uchar* in, global uchar* out) {\n"
        "    for (int c = 0; c < 3; ++c) out[3 * get_global_id(0) + c] = in[3 * get_global_id(0) + c];\n}\n";
    Project project{
        .image = "sample:chart:32x32", .kernel = KernelSpec{scratch.write("k.cl", text)}, .keeps_channels = true};
    window.files().start([&] { return project; }, "", "");
    settle();
    window.session().edit([](Document& document) { document.kernel_text += "// edited\n"; });
    settle();
    EXPECT_TRUE(same_pixels(window.session().results().pixels, window.session().document().picture->pixels));
    EXPECT_THAT(text_of("verdict"), HasSubstr("no fault"));
}

TEST_F(Window, ChannelsAndDepthFromTheBarBeatTheGuess) {
    open_image(noise(16, 8, CV_16UC3));
    drop(scratch.write("k.cl", "kernel void k(global uchar* image) { image[get_global_id(0)] = 0; }"));
    const auto input_type = [&] {
        settle();
        return window.session().diagnosis().kernel->input.type();
    };
    EXPECT_EQ(input_type(), CV_8UC1);
    choose("channels", "As in the file");
    EXPECT_EQ(input_type(), CV_8UC3);
    choose("depth", "As in the file");
    EXPECT_EQ(input_type(), CV_16UC3);
    choose("channels", "RGB and alpha");
    EXPECT_EQ(input_type(), CV_16UC4);
}

}  // namespace
}  // namespace passlens
