#include "files/tiff_bytes.hpp"
#include "images/image_reader.hpp"
#include "images/image_writer.hpp"
#include "projects/project.hpp"
#include "support/fixtures.hpp"

namespace passlens {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using Tiff = TiffPageBytes;

template <typename Sample>
cv::Mat pixels(int rows, int channels, const std::vector<Sample>& samples) {
    return cv::Mat(samples, true).reshape(channels, rows);
}

/// One uncompressed row of floats that starts at x = 5. The format wants its channels in alphabetical order.
std::string exr_bytes(const std::map<std::string, std::vector<float>>& channels) {
    std::string file = bytes_of({20'000'630, 2});
    const auto attribute = [&](const std::string& name, const std::string& type, const std::string& value) {
        file += name + '\0' + type + '\0' + bytes_of({static_cast<int>(value.size())}) + value;
    };
    std::string list;
    std::string row;
    for (const auto& [name, samples] : channels) {
        list += name + '\0' + bytes_of({2, 0, 1, 1});
        for (const float sample : samples) row += bytes_of({sample});
    }
    attribute("channels", "chlist", list + '\0');
    attribute("compression", "compression", "\0"s);
    for (const char* window : {"dataWindow", "displayWindow"})
        attribute(window, "box2i", bytes_of({5, 0, 4 + static_cast<int>(channels.begin()->second.size()), 0}));
    attribute("lineOrder", "lineOrder", "\0"s);
    file += '\0';
    return file + bytes_of({uint64_t{file.size() + 8}}) + bytes_of({0, static_cast<int>(row.size())}) + row;
}

class Formats : public testing::Test {
protected:
    Picture opened(const std::string& bytes, int page = 1) const {
        return load_picture(scratch.write("a 100%d [1].img", bytes), {}, page);
    }
    cv::Mat tiff(const Tiff& page) const { return opened(tiff_bytes({page})).pixels; }
    std::string refused(const std::string& bytes, int page = 1) const {
        return refusal([&] { opened(bytes, page); });
    }
    std::string saved(const std::string& name, const Picture& picture) const {
        write_image(scratch / name, picture);
        return read_file(scratch / name, "image", 1 << 20);
    }

    Scratch scratch;
};

TEST_F(Formats, TiffInSeparatePlanesIsInterleaved) {
    EXPECT_TRUE(same_pixels(tiff({2, 2, 2, 8, {"abcd", "wxyz"}, {{Tiff::planar, {2}}, {Tiff::extra_samples, {2}}}}),
                            pixels<uchar>(2, 2, {'a', 'w', 'b', 'x', 'c', 'y', 'd', 'z'})));
    Tiff tiled{20, 3, 3, 8, {}, {{Tiff::planar, {2}}, {Tiff::tile_width, {16}}, {Tiff::tile_length, {16}}}};
    for (const char value : "abcdef"s) tiled.chunks.emplace_back(256, value);
    cv::Mat wanted(3, 20, CV_8UC3, cv::Scalar('b', 'd', 'f'));
    wanted.colRange(0, 16) = cv::Scalar('a', 'c', 'e');
    EXPECT_TRUE(same_pixels(tiff(tiled), wanted));
}

TEST_F(Formats, TiffSamplesOfEverySizeKeepTheirValues) {
    EXPECT_TRUE(same_pixels(tiff({2, 1, 1, 64, {bytes_of({-2.5, 1e6})}, {{Tiff::sample_format, {3}}}}),
                            pixels<float>(1, 1, {-2.5, 1e6})));
    EXPECT_TRUE(same_pixels(tiff({2, 1, 1, 16, {bytes_of<uint16_t>({0x3800, 0xc000})}, {{Tiff::sample_format, {3}}}}),
                            pixels<float>(1, 1, {0.5, -2})));
    // Each row starts on a byte of its own.
    EXPECT_TRUE(same_pixels(tiff({1, 2, 1, 12, {"\xff\xf0\x55\x50"}}), pixels<ushort>(2, 1, {0xffff, 0x5555})));
    const Picture whole = opened(tiff_bytes({{1, 1, 1, 16, {"\x01\x80"}, {{Tiff::sample_format, {2}}}}}));
    EXPECT_TRUE(same_pixels(whole.pixels, pixels<float>(1, 1, {-1}), 1e-6));
    EXPECT_THAT(whole.notes, ElementsAre(HasSubstr("read as floats")));
}

TEST_F(Formats, TiffIsTurnedUprightAndItsAlphaStraightened) {
    for (const Tiff& page : {Tiff{2, 1, 2, 8, {"\x11\x33\x40\xff"}}, {2, 1, 2, 8, {"\x11\x40", "\x33\xff"}}}) {
        Tiff tagged = page;
        tagged.tags = {{Tiff::planar, {static_cast<uint32_t>(page.chunks.size())}},
                       {Tiff::extra_samples, {1}},
                       {Tiff::orientation, {8}}};
        EXPECT_TRUE(same_pixels(tiff(tagged), pixels<uchar>(2, 2, {0x40, 0xff, 0x55, 0x33})));
    }
}

TEST_F(Formats, EveryOrientationIsTurnedUpright) {
    for (uint32_t orientation = 1;
         const std::string shown : {"abcdef", "cbafed", "fedcba", "defabc", "adbecf", "daebfc", "fcebda", "cfbead"}) {
        const cv::Mat wanted = pixels<uchar>(orientation > 4 ? 3 : 2, 1, {shown.begin(), shown.end()});
        EXPECT_TRUE(same_pixels(tiff({3, 2, 1, 8, {"abcdef"}, {{Tiff::orientation, {orientation++}}}}), wanted))
            << shown;
    }
}

TEST_F(Formats, FloatTiffCanBePremultipliedOrHaveWhiteAsZero) {
    Tiff page{1, 1, 2, 32, {bytes_of({0.125F, 0.5F})}, {{Tiff::sample_format, {3}}, {Tiff::extra_samples, {1}}}};
    EXPECT_TRUE(same_pixels(tiff(page), pixels<float>(1, 2, {0.25, 0.5})));
    page.tags[Tiff::extra_samples] = {2};
    page.tags[Tiff::photometric] = {0};
    EXPECT_TRUE(same_pixels(tiff(page), pixels<float>(1, 2, {0.875, 0.5})));
}

TEST_F(Formats, CmykBecomesRgbWithANote) {
    const Picture cyan = opened(tiff_bytes({{1, 1, 4, 8, {"\xff\0\0\0"s}, {{Tiff::photometric, {5}}}}}));
    EXPECT_TRUE(same_pixels(cyan.pixels, pixels<uchar>(1, 3, {0, 170, 235}), 30));
    EXPECT_THAT(cyan.notes, ElementsAre(HasSubstr("CMYK")));
}

TEST_F(Formats, EachPageCanBeChosen) {
    const std::string file = tiff_bytes({{1, 1, 1, 8, {"a"}}, {2, 1, 1, 8, {"bc"}}, {1, 1, 1, 12, {"\xff\xf0"}}});
    EXPECT_EQ(opened(file).pages, 3);
    EXPECT_TRUE(same_pixels(opened(file, 2).pixels, pixels<uchar>(1, 1, {'b', 'c'})));
    EXPECT_TRUE(same_pixels(opened(file, 3).pixels, pixels<ushort>(1, 1, {0xffff})));
    EXPECT_THAT(refused(file, 4), HasSubstr("3 pages, and no page 4"));
    EXPECT_THAT(refused("P2 1 1 9 9", 2), HasSubstr("1 page, and no page 2"));

    const cv::Mat red(4, 4, CV_8UC3, cv::Scalar(255, 0, 0));
    write_gif(scratch / "a.gif", {cv::Mat::zeros(4, 4, CV_8UC3), red}, {100, 100});
    EXPECT_TRUE(same_pixels(converted(read_image(scratch / "a.gif", 2).pixels, Channels::rgb, Depth::keep), red));
}

TEST_F(Formats, ExrKeepsItsPrecisionAndItsChannels) {
    EXPECT_TRUE(same_pixels(opened(exr_bytes({{"Z", {1.0001F, 1e9}}})).pixels, pixels<float>(1, 1, {1.0001F, 1e9})));
    EXPECT_TRUE(same_pixels(opened(exr_bytes({{"R", {1, 7}}, {"G", {2, 8}}, {"B", {3, 9}}, {"A", {0.5, 0}}})).pixels,
                            pixels<float>(1, 4, {2, 4, 6, 0.5, 7, 8, 9, 0})));
    const Picture layered = opened(exr_bytes({{"left.R", {1}}, {"left.G", {2}}, {"left.B", {3}}, {"Z", {4}}}));
    EXPECT_TRUE(same_pixels(layered.pixels, pixels<float>(1, 3, {1, 2, 3})));
    EXPECT_THAT(layered.notes, ElementsAre(HasSubstr("left out Z")));
    EXPECT_THAT(refused(exr_bytes({{"U", {1}}, {"V", {2}}})), HasSubstr("(U, V)"));
}

TEST_F(Formats, NetpbmHeadersAndByteOrders) {
    EXPECT_TRUE(same_pixels(opened("P5 #c\n2#d\n1\n255\n\n ").pixels, pixels<uchar>(1, 1, {'\n', ' '})));
    EXPECT_TRUE(same_pixels(opened("P5\r\n2 1\r\n255\r\nab").pixels, pixels<uchar>(1, 1, {'a', 'b'})));
    EXPECT_TRUE(same_pixels(opened("P5 2 1 1023\n\x03\xff\x01\x55").pixels, pixels<ushort>(1, 1, {0xffff, 0x5555})));
    EXPECT_TRUE(same_pixels(opened("Pf 1 1 1.0\n\x3f\x80\0\0"s).pixels, pixels<float>(1, 1, {1})));
    for (const char* bitmap : {"P1 2 2 10\n0 1", "P4 2 2\n\x80\x40"})
        EXPECT_TRUE(same_pixels(opened(bitmap).pixels, pixels<uchar>(2, 1, {0, 255, 255, 0})));
    EXPECT_EQ(saved("a.pgm", {pixels<ushort>(1, 1, {0x0102})}), "P5\n1 1\n65535\n\x01\x02");
    EXPECT_EQ(saved("a.pfm", {pixels<float>(2, 1, {1, 2})}), "Pf\n1 2\n-1.0\n" + bytes_of({2.0F, 1.0F}));
    for (const char* damaged :
         {"P1 2 1 1", "P4 9 1\na", "P2 2 1 9 1", "P2 1 1 9 10", "P5 1 1 9\nz", "P6 0 1 255\n", "P3 1 x", "P5 1 1 0\na"})
        EXPECT_THAT(refused(damaged), HasSubstr("damaged")) << damaged;
}

TEST_F(Formats, TheFourthByteOfABitmapIsAlphaOnlyIfItsHeaderSaysSo) {
    const std::string header = bytes_of({40, 1, 1, 0x20'0001, 0, 4, 0, 0, 0, 0});
    EXPECT_TRUE(same_pixels(opened("BM" + bytes_of({58, 0, 54}) + header + "abc\0"s).pixels,
                            pixels<uchar>(1, 3, {'c', 'b', 'a'})));
    const cv::Mat clear(2, 2, CV_8UC4, cv::Scalar(1, 2, 3, 0));
    EXPECT_TRUE(same_pixels(opened(saved("a.bmp", {clear})).pixels, clear));
}

TEST_F(Formats, DamageInsideAFileIsRefused) {
    const cv::Mat image = noise(90, 90, CV_8UC3);
    std::string jpeg = saved("a.jpg", {image});
    EXPECT_THAT(refused(jpeg.erase(jpeg.size() / 2, 2000)), HasSubstr("damaged"));
    // A wrong checksum after the last row, many times over: losing that error is a matter of timing.
    std::string png = saved("a.png", {noise(32, 32, CV_8U)});
    png[png.size() - 13] ^= 1;
    const std::string path = scratch.write("a.png", png);
    for (int time = 0; time < 500; ++time) ASSERT_THAT(refusal([&] { read_image(path); }), HasSubstr("damaged"));
    write_gif(scratch / "a.gif", {image}, {100});
    const std::string gif = read_file(scratch / "a.gif", "image", 1 << 20);
    EXPECT_THAT(refused(gif.substr(0, gif.size() / 2)), HasSubstr("damaged"));
    const std::string exr = exr_bytes({{"Y", {1, 2}}});
    EXPECT_THAT(refused(exr.substr(0, exr.size() - 1)), HasSubstr("damaged"));
    EXPECT_THAT(refused(tiff_bytes({{900, 2, 1, 12, {"ab"}}})), HasSubstr("damaged"));
}

TEST_F(Formats, AProfileIsSavedOrItsLossIsNamed) {
    // A header and a table of no tags, then noise: libpng drops a profile that packs too well.
    std::string profile = "\0\0\x01\x84none\x02\x10\0\0mntrRGB XYZ "s + std::string(12, '\0') + "acsp";
    profile.resize(68);
    profile += "\0\0\xf6\xd6\0\x01\0\0\0\0\xd3\x2d"s;  // The white of D50.
    profile.resize(132);
    profile.append(noise(256, 1, CV_8U).ptr<char>(), 256);
    const Picture picture{noise(8, 8, CV_8UC3), profile};
    for (const char* name : {"a.png", "a.tif", "a.jpg", "a.webp"})
        EXPECT_EQ(opened(saved(name, picture)).icc_profile, profile) << name;
    EXPECT_THAT(write_image(scratch / "a.ppm", picture), ElementsAre(HasSubstr("no colour profile")));
    EXPECT_THAT(write_image(scratch / "a.png", {noise(8, 8, CV_8U), profile}), ElementsAre(HasSubstr("profile")));
    EXPECT_THAT(write_image(scratch / "a.webp", {cv::Mat::zeros(2, 2, CV_8UC4)}), ElementsAre(HasSubstr("alpha is 0")));
}

}  // namespace
}  // namespace passlens
