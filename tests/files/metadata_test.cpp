#include "base/text.hpp"
#include "files/tiff_bytes.hpp"
#include "images/image_reader.hpp"
#include "images/image_writer.hpp"
#include "projects/project.hpp"
#include "support/clips.hpp"
#include "support/fixtures.hpp"
#include "support/program.hpp"

namespace passlens {
namespace {

class Tags : public testing::Test {
protected:
    /// The values as exiftool reads them, with "-" for one that is absent.
    static std::string tags_in(const std::string& path, const std::string& names) {
        return replaced(std::string(trimmed(shell(fmt::format("exiftool -n -T {} '{}'", names, path)))), "\t", " ");
    }

    std::string tagged(const std::string& name, const std::string& tags) const {
        write_image(scratch / name, {image});
        shell(fmt::format("exiftool -n -overwrite_original {} '{}'", tags, scratch / name));
        return scratch / name;
    }

    std::string saved(const std::string& source, const std::string& name) const {
        const Document document = load_document({.image = source});
        write_image(scratch / name, document.output(document.input()));
        return scratch / name;
    }

    Scratch scratch;
    cv::Mat image = noise(12, 8, CV_8UC3);
};

TEST_F(Tags, GoFromEveryFormatToEveryOtherAndAreUpright) {
    write_image(scratch / "small.jpg", {image});
    for (const char* from : {"a.jpg", "a.tif", "a.png", "a.webp"}) {
        const std::string source = tagged(
            from,
            "-EXIF:Orientation=6 -XMP:Orientation=6 -EXIF:XResolution=300 -EXIF:YResolution=150 -EXIF:ResolutionUnit=2 "
            "-EXIF:Artist=Ada -EXIF:ExposureTime=0.125 -EXIF:GPSLatitude=60.5 -EXIF:ExifImageWidth=12 -XMP:Title=Dawn" +
                (from == std::string("a.jpg") ? " '-ThumbnailImage<=" + scratch / "small.jpg'" : ""));
        for (const char* to : {"b.jpg", "b.tif", "b.png", "b.webp"})
            EXPECT_EQ(tags_in(saved(source, to),
                              "-EXIF:Orientation -XMP:Orientation -EXIF:XResolution -EXIF:YResolution -Artist "
                              "-ExposureTime -GPSLatitude -ExifImageWidth -ImageSize -Title -ThumbnailLength -Warning"),
                      "1 1 150 300 Ada 0.125 60.5 8 8 12 Dawn - -")
                << from << " to " << to;
        for (const char* to : {"b.jpg", "b.tif", "b.png", "b.webp"})
            EXPECT_EQ(read_image(scratch / to).pixels.size(), cv::Size(8, 12));
    }
}

TEST_F(Tags, EachFormatsOwnResolutionIsReadAndWritten) {
    const std::string scan = tagged("a.jpg", "-JFIF:ResolutionUnit=1 -JFIF:XResolution=300 -JFIF:YResolution=300");
    EXPECT_EQ(tags_in(saved(scan, "b.png"), "-PixelsPerUnitX -PixelUnits"), "11811 1");
    EXPECT_EQ(tags_in(saved(scratch / "b.png", "c.bmp"), "-PixelsPerMeterY"), "11811");
    EXPECT_EQ(tags_in(saved(scratch / "c.bmp", "d.tif"), "-XResolution -ResolutionUnit"), "300 2");
    EXPECT_EQ(tags_in(saved(scratch / "d.tif", "e.jpg"), "-JFIF:XResolution -JFIF:ResolutionUnit"), "300 1");
    EXPECT_THAT(write_image(scratch / "f.ppm", read_image(scan)), testing::ElementsAre(HasSubstr("resolution")));
}

TEST_F(Tags, NoResolutionIsMadeUp) {
    write_image(scratch / "a.ppm", {image});
    EXPECT_EQ(tags_in(saved(scratch / "a.ppm", "b.png"), "-PixelsPerUnitX -XResolution"), "- -");
    EXPECT_EQ(tags_in(saved(scratch / "b.png", "c.jpg"), "-JFIF:ResolutionUnit -EXIF:XResolution"), "0 -");
    EXPECT_EQ(tags_in(saved(scratch / "c.jpg", "d.webp"), "-XResolution"), "-");
    EXPECT_EQ(tags_in(saved(scratch / "d.webp", "e.tif"), "-XResolution"), "-");
}

TEST_F(Tags, IptcGoesBetweenJpegAndTiffAndThroughABatch) {
    const std::string source = tagged("a.jpg", "-IPTC:Keywords=fjord");
    EXPECT_EQ(tags_in(saved(saved(source, "b.tif"), "c.jpg"), "-IPTC:Keywords"), "fjord");
    ASSERT_EQ(passlens({"run", source, scratch / "b.tif", "--mask=box", "-o", scratch / "all/"}).status, 0);
    for (const char* name : {"all/a.jpg", "all/b.tif"}) EXPECT_EQ(tags_in(scratch / name, "-IPTC:Keywords"), "fjord");
}

TEST_F(Tags, OnlyASampleThatIsMarkedAsAlphaOrNotAtAllIsAlpha) {
    const auto samples = [&](uint32_t channels, const std::vector<uint32_t>& extras) {
        TiffPageBytes page{1, 1, channels, 8, {std::string("abcde", channels)}};
        if (!extras.empty()) page.tags[TiffPageBytes::extra_samples] = extras;
        const cv::Mat pixel = read_image(scratch.write("a.tif", tiff_bytes({page}))).pixels;
        return std::string(pixel.ptr<char>(), pixel.channels());
    };
    EXPECT_EQ(samples(4, {0}), "abc");
    EXPECT_EQ(samples(2, {0}), "a");
    EXPECT_EQ(samples(4, {2}), "abcd");
    EXPECT_EQ(samples(4, {}), "abcd");
    EXPECT_EQ(samples(5, {0, 2}), "abce");
}

TEST_F(Tags, AnArraysTypeDoesNotDependOnItsValues) {
    const std::string small = bytes_of<int16_t>({1, 200});
    const cv::Mat wanted = (cv::Mat_<float>(1, 2) << 1, 200);
    EXPECT_TRUE(same_pixels(read_raw(scratch.write("a.raw", small), parse_raw_layout("2x1,i16")), wanted));
    const std::string header = fmt::format("{:<117}\n", "{'descr': '<i2', 'fortran_order': False, 'shape': (1, 2), }");
    EXPECT_TRUE(
        same_pixels(read_npy(scratch.write("a.npy", std::string("\x93NUMPY\1\0\x76\0", 10) + header + small)), wanted));
}

}  // namespace
}  // namespace passlens
