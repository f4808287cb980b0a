#include "projects/project_file.hpp"
#include "support/fixtures.hpp"
#include "support/oracle.hpp"
#include "support/property.hpp"
#include "system/text_file.hpp"

namespace passlens {
namespace {

TEST(ProjectFile, ReadsEveryKeyOfFormatOne) {
    const Scratch scratch;
    const Project project = read_project(scratch.write(
        "in/a.passlens",
        "\xEF\xBB\xBF"
        "format = 1\r\nimage = '../ü b.png'\r\nchannels = 'gray'\r\ndepth = 'f32'\r\nstrategy = 'tiled'\r\n"
        "[[stage]]\r\nmask = '1 2; 3 4'\r\ndivisor = 'auto'\r\nbias = 0.5\r\nanchor = [0, 1]\r\nflip = true\r\n"
        "border = 'wrap'\r\nalpha = 'filter'\r\npasses = 3\r\n[[stage]]\r\nmask = '2'\r\n"));
    const Stage first{{2, 2, {1, 2, 3, 4}}, cv::Point(0, 1), std::nullopt, 0.5, true, Border::wrap, Alpha::filter, 3};
    EXPECT_EQ(project, (Project{.image = scratch / "ü b.png",
                                .channels = Channels::gray,
                                .depth = Depth::f32,
                                .strategy = Strategy::tiled,
                                .stages = {first, {.mask = {1, 1, {2}}, .alpha = Alpha::keep}}}));
}

TEST(ProjectFile, WhatIsSavedOpensTheSame) {
    for_seeds(100, [](uint64_t seed) {
        Project project{.image = "/no such/\"quoted\" \\ name\n.png",
                        .depth = static_cast<Depth>(seed % 4),
                        .page = 1 + static_cast<int>(seed % 3)};
        for (uint64_t index = 0; index < seed % 4; ++index)
            project.stages.push_back(RandomCase(seed + index, CV_16U, index == 1).stage);
        RC_ASSERT(parse_project(project_text(project, "/no such/b/a.passlens"), "/no such/b/a.passlens") == project);
    });
}

TEST(ProjectFile, NamesTheLineOfAMistake) {
    const auto refused = [](const std::string& text) { return refusal([&] { parse_project(text, "a.passlens"); }); };
    const std::string start = "format = 1\n[[stage]]\nmask = '1'\n";
    EXPECT_THAT(refused(start + "pases = 2"), HasSubstr("a.passlens, line 4: Unknown key \"pases\""));
    EXPECT_THAT(refused(start + "passes = 2.5"), HasSubstr("line 4: This value must be a whole number"));
    EXPECT_THAT(refused(start + "border = 'clamp'"), HasSubstr("replicate, reflect"));
    EXPECT_THAT(refused(start + "divisor = 0"), HasSubstr("zero"));
    EXPECT_THAT(refused(start + "bias = "), HasSubstr("line 4"));
    EXPECT_THAT(refused("format = 1\n[stage]\nmask = '1'"), HasSubstr("double brackets"));
    EXPECT_THAT(refused("format = 2\nnovelty = 1"), HasSubstr("Update passlens"));
    EXPECT_THAT(refused("\nfromat = 1"), HasSubstr("line 2: Unknown key \"fromat\""));
    const std::string kernel = "format = 1\n[kernel]\nfile = 'k.cl'\n";
    for (const char* place : {"\nresutl = 'b'", "[[kernel.launch]]\nglobl = 1", "[kernel.buffers]\na = { fil = 1 }",
                              "[kernel.buffers]\na = { upload = { regoin = 1 } }", "[raw]\nwidht = 1"})
        EXPECT_THAT(refused(kernel + place), HasSubstr("line 5: Unknown key"));
    EXPECT_THAT(refused(""), HasSubstr("format = 1"));
}

TEST(ProjectFile, IsNeverSavedSoThatItCannotBeOpened) {
    EXPECT_THAT(refusal([] { project_text({.image = "/caf\xe9.png"}, "/a.passlens"); }), HasSubstr("not UTF-8"));
}

TEST(ProjectFile, APastedImageIsSavedBesideItAndMovesWithIt) {
    const Scratch scratch;
    scratch.write("old/a.png", "someone else's");
    const cv::Mat image = noise(6, 4, CV_8UC3);
    save_project({{.image = ""}, std::make_shared<Picture>(image)}, scratch / "old/a.passlens");
    fs::rename(scratch / "old", scratch / "new");
    EXPECT_TRUE(same_pixels(load_document(read_project(scratch / "new/a.passlens")).input(), image));
    EXPECT_EQ(read_text_file(scratch / "new/a.png", "file"), "someone else's");
}

}  // namespace
}  // namespace passlens
