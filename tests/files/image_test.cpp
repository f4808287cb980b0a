#include <csignal>

#include <sys/resource.h>

#include "images/image_reader.hpp"
#include "images/image_writer.hpp"
#include "support/fixtures.hpp"
#include "system/text_file.hpp"

namespace passlens {
namespace {

using namespace std::string_view_literals;

TEST(Images, LosslessFormatsGiveBackEverySample) {
    const Scratch scratch;
    const auto round_trip = [&](const std::string& ending, int type) {
        const cv::Mat image = noise(13, 7, type);
        EXPECT_THAT(write_image(scratch / ("a [1]" + ending), {image}), testing::IsEmpty());
        EXPECT_TRUE(same_pixels(read_image(scratch / ("a [1]" + ending)).pixels, image))
            << ending << " " << Shape::of(image).text();
    };
    for (int channels = 1; channels <= 4; ++channels) {
        for (const int depth : {CV_8U, CV_16U}) round_trip(".png", CV_MAKETYPE(depth, channels));
        for (const int depth : {CV_8U, CV_16U, CV_32F}) round_trip(".TIF", CV_MAKETYPE(depth, channels));
    }
    for (const int type : {CV_8UC3, CV_16UC3}) round_trip(".ppm", type);
    for (const int type : {CV_8UC1, CV_16UC1}) round_trip(".pgm", type);
    for (const int type : {CV_32FC1, CV_32FC3}) round_trip(".pfm", type);
    round_trip(".webp", CV_8UC3);
    round_trip(".bmp", CV_8UC3);
}

TEST(Images, NetpbmIsReadAsItsSpecificationSays) {
    const Scratch scratch;
    EXPECT_TRUE(same_pixels(read_image(scratch.write("a.pgm", "P2\n2 1\n15\n5 15\n")).pixels,
                            (cv::Mat_<uchar>(1, 2) << 85, 255)));
    const auto bottom_up = "Pf\n1 2\n-1.0\n\0\0\x80\x3f\0\0\0\x40"sv;
    EXPECT_TRUE(same_pixels(read_image(scratch.write("a.pfm", bottom_up)).pixels, (cv::Mat_<float>(2, 1) << 2, 1)));
}

TEST(Images, SaysWhatAFormatCannotHold) {
    const Scratch scratch;
    const cv::Mat floats = (cv::Mat_<float>(1, 3) << -1, 0.25, 7);
    EXPECT_THAT(write_image(scratch / "a.png", {floats}), testing::ElementsAre(HasSubstr("no floats")));
    EXPECT_TRUE(same_pixels(read_image(scratch / "a.png").pixels, (cv::Mat_<ushort>(1, 3) << 0, 16384, 65535)));
    EXPECT_THAT(write_image(scratch / "a.jpg", {noise(8, 8, CV_16UC4)}),
                testing::ElementsAre(HasSubstr("8 bits"), HasSubstr("alpha"), HasSubstr("lossy")));
}

TEST(Images, DamagedFilesAreRefusedByName) {
    const Scratch scratch;
    for (const std::string name : {"cut.png", "cut.jpg", "cut.tif", "cut.ppm", "cut.webp", "cut.bmp"}) {
        write_image(scratch / name, {noise(90, 90, CV_8UC3)});
        fs::resize_file(scratch / name, fs::file_size(scratch / name) * 2 / 3);
        EXPECT_THAT(refusal([&] { read_image(scratch / name); }), HasSubstr(name));
    }
    EXPECT_THAT(refusal([&] { read_image(scratch.write("text.png", "hello")); }), HasSubstr("text.png"));
    EXPECT_THAT(refusal([&] { read_image(scratch.write("empty.png", "")); }), HasSubstr("empty.png"));
    EXPECT_THAT(refusal([&] { read_image(scratch / "gone.png"); }), HasSubstr("No such file"));
}

TEST(ImagesDeathTest, AKillInMidWriteLeavesTheOldFile) {
    const Scratch scratch;
    const std::string old = scratch.write("a.ppm", "precious");
    const auto write_until_killed = [&] {
        const rlimit some_bytes{1000, 1000};
        setrlimit(RLIMIT_FSIZE, &some_bytes);
        std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
        write_image(old, {noise(90, 90, CV_8UC3)});
    };
    EXPECT_EXIT(write_until_killed(), testing::KilledBySignal(SIGKILL), "");
    EXPECT_EQ(read_text_file(old, "file"), "precious");
}

TEST(Images, BracketsAtTheEndOfANameAreNoOptions) {
    const Scratch scratch;
    write_image(scratch / "a.png", {noise(5, 5, CV_8U)});
    fs::rename(scratch / "a.png", scratch / "a [1]");
    EXPECT_TRUE(same_pixels(read_image(scratch / "a [1]").pixels, noise(5, 5, CV_8U)));
}

TEST(Images, AChangedFileIsReadAfresh) {
    const Scratch scratch;
    for (const uint64_t seed : {1, 2}) {
        write_image(scratch / "a.png", {noise(5, 5, CV_8U, seed)});
        EXPECT_TRUE(same_pixels(read_image(scratch / "a.png").pixels, noise(5, 5, CV_8U, seed)));
    }
}

}  // namespace
}  // namespace passlens
