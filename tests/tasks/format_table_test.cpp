// Holds the manual and the packaging to the table of formats, and the table to the writer.
#include <regex>

#include "base/text.hpp"
#include "images/formats.hpp"
#include "images/image_reader.hpp"
#include "images/image_writer.hpp"
#include "support/fixtures.hpp"
#include "system/text_file.hpp"
#include "tasks/open.hpp"

namespace passlens {
namespace {

using Endings = std::set<std::string>;

std::string repository_file(const std::string& name) {
    return read_text_file(PASSLENS_SOURCES "/" + name, "file");
}

/// Of docs/files.md, from these words to the next empty line.
std::string manual_from(const std::string& words) {
    const std::string manual = repository_file("docs/files.md");
    const size_t start = manual.find(words);
    return manual.substr(start, manual.find("\n\n", start) + 1 - start);
}

Endings matches_in(const std::string& text, const std::string& pattern = R"(`(\.\w+)`)") {
    const std::regex wanted(pattern);
    return {std::sregex_token_iterator(text.begin(), text.end(), wanted, 1), std::sregex_token_iterator()};
}

Endings endings_where(const std::function<bool(const FileFormat&)>& holds) {
    Endings endings;
    for (const FileFormat& format : file_formats())
        if (holds(format)) endings.emplace(format.ending);
    return endings;
}

TEST(FormatTable, TheManualNamesEveryEndingAndNoOther) {
    const auto is_video_format = [](const FileFormat& format) { return format.medium == Medium::video; };
    EXPECT_EQ(matches_in(manual_from("| Format | How it is read")), endings_where(std::not_fn(is_video_format)));
    EXPECT_EQ(matches_in(manual_from("FFmpeg reads files")), endings_where(is_video_format));
    EXPECT_EQ(matches_in(manual_from("| Ending | Depths")),
              endings_where([](const FileFormat& format) { return format.still.has_value(); }));
    EXPECT_EQ(matches_in(manual_from("| Ending | Picture")), endings_where(&FileFormat::is_animated));

    Endings others = matches_in(manual_from("A file's ending says"));
    for (const FileFormat& format : file_formats()) EXPECT_TRUE(others.emplace(format.ending).second) << format.ending;
    EXPECT_THAT(openable_endings(), testing::UnorderedElementsAreArray(others));
}

TEST(FormatTable, TheManualSaysWhatEachFormatHolds) {
    const std::string table = manual_from("| Ending | Depths");
    for (const std::string_view ending : still_endings()) {
        const StillFormat& still = *format_named(fmt::format("a{}", ending))->still;
        const std::string depths = still.shallowest == Depth::f32 ? "float"
                                   : still.deepest == Depth::f32  ? "all"
                                   : still.deepest == Depth::u16  ? "8, 16"
                                                                  : "8";
        const std::string channels =
            still.channel_counts == "1234" ? "1 to 4" : fmt::format("{}", fmt::join(still.channel_counts, ", "));
        EXPECT_THAT(
            table.substr(table.find('|', table.find(fmt::format("`{}`", ending)))),
            testing::StartsWith(fmt::format("| {} | {} | {} |", depths, channels, still.holds_profile ? "yes" : "no")))
            << ending;
    }
}

TEST(FormatTable, EachFormatHoldsWhatItClaims) {
    const Scratch scratch;
    for (const std::string_view ending : still_endings()) {
        const std::string path = scratch / fmt::format("a{}", ending);
        const StillFormat& still = *format_named(path)->still;
        const int depth = still.deepest == Depth::f32 ? CV_32F : still.deepest == Depth::u16 ? CV_16U : CV_8U;
        // In colour where it can be, since a gray BMP is a palette, which is read as colours.
        const cv::Mat image = noise(9, 7, CV_MAKETYPE(depth, still.channel_counts == "1" ? 1 : 3));
        EXPECT_EQ(write_image(path, {image}).empty(), !still.lossy) << ending;
        EXPECT_TRUE(still.lossy || same_pixels(read_image(path).pixels, image)) << ending;
    }
}

TEST(FormatTable, ThePackageClaimsProjectsAndRecordingsAndNoOtherFile) {
    const std::string types = repository_file("packaging/passlens.xml");
    EXPECT_EQ(matches_in(types, R"(<glob pattern="\*(\.\w+))"), (Endings{std::string(project_ending), ".recording"}));
    EXPECT_EQ(matches_in(repository_file("packaging/passlens.desktop"), R"((\w+/[-+.\w]+);)"),
              matches_in(types, R"(<mime-type type="([^"]+))"));
}

}  // namespace
}  // namespace passlens
