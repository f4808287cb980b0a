#include "commands/command_fixture.hpp"
#include "filter/samples.hpp"
#include "support/clips.hpp"

namespace passlens {
namespace {

class Qualities : public CommandFixture {
protected:
    Qualities() : CommandFixture(sample_image("chart")) {}

    Ran copy(const std::string& name, const std::string& quality) const {
        return passlens({"run", input, "--mask=1", "--quality", quality, "-o", scratch / name});
    }
};

TEST_F(Qualities, AHigherOneIsLargerAndNearer) {
    for (const std::string ending : {".jpg", ".webp"}) {
        ASSERT_EQ(copy("low" + ending, "10").status, 0);
        ASSERT_EQ(copy("high" + ending, "90").status, 0);
        const auto error = [&](const std::string& name) { return cv::norm(read_image(scratch / name).pixels, image); };
        EXPECT_LT(fs::file_size(scratch / ("low" + ending)), fs::file_size(scratch / ("high" + ending)));
        EXPECT_GT(error("low" + ending), error("high" + ending));
        EXPECT_GT(error("high" + ending), 0);
    }
}

TEST_F(Qualities, AnotherProgramFindsItInTheFile) {
    const auto estimate = [&](const std::string& name) {
        return std::stoi(shell(fmt::format("exiftool -s3 -JPEGQualityEstimate '{}'", scratch / name)));
    };
    ASSERT_EQ(copy("chosen.jpg", "60").status, 0);
    EXPECT_EQ(estimate("chosen.jpg"), 60);
    write_image(scratch / "usual.jpg", {image});
    EXPECT_EQ(estimate("usual.jpg"), 95);
    ASSERT_EQ(passlens({"run", scratch / "usual.jpg", "--mask=1", "--quality=70", "-o", scratch / "many/"}).status, 0);
    EXPECT_EQ(estimate("many/usual.jpg"), 70);
}

TEST_F(Qualities, ALossyWebPKeepsAlphaAndMetadata) {
    const Picture picture{.pixels = noise(20, 10, CV_8UC4), .metadata = {.xmp = "<x:xmpmeta/>"}};
    write_image(scratch / "out.webp", picture, 50);
    const Picture read = read_image(scratch / "out.webp");
    EXPECT_EQ(read.metadata.xmp, picture.metadata.xmp);
    EXPECT_TRUE(same_pixels(read.pixels.reshape(1, 200).col(3), picture.pixels.reshape(1, 200).col(3)));
}

TEST_F(Qualities, AreRefusedWhereThereIsNone) {
    for (const auto& [name, quality, words] : {std::tuple{"a.png", "80", "has no quality"},
                                               {"a.mp4", "80", "has no quality"},
                                               {"a.jpg", "0", "from 1 to 100"},
                                               {"a.jpg", "101", "from 1 to 100"},
                                               {"a.jpg", "best", "--quality"}}) {
        const Ran ran = copy(name, quality);
        EXPECT_EQ(ran.status, 2);
        EXPECT_THAT(ran.err, HasSubstr(words));
        EXPECT_FALSE(fs::exists(scratch / name));
    }
    EXPECT_EQ(passlens({"run", input, "--mask=1", "--quality=80", "--frames", scratch / "all"}).status, 2);
}

}  // namespace
}  // namespace passlens
