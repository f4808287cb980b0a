#include <random>

#include "projects/project_file.hpp"
#include "support/fixtures.hpp"
#include "support/oracle.hpp"
#include "support/property.hpp"

namespace passlens {
namespace {

constexpr auto varied_path = "/no such/a.passlens";
const std::string varied_start = "format = 1\nimages = ['a.png', '../b.jpg']  # to try\n\n[[stage]]\nmask = 'box:3'\n";
const std::string varied_soft =
    "\n# For skin\n[[variant]]\nname = 'Soft'  # mine\nlight = 'linear'\n\n# First\n[[variant.stage]]\n"
    "mask = 'gaussian:2'  # wide\n\n[[variant.stage]]\nmask = '2'\n";
const std::string varied_crisp = "\n# For text\n[[variant]]\nstage = [{ mask = 'sharpen' }]\n";
const std::string varied = varied_start + varied_soft + varied_crisp;

std::string varied_after(const std::function<void(Project&)>& edit) {
    Project project = parse_project(varied, varied_path);
    edit(project);
    std::string text = project_text(project, varied_path);
    EXPECT_EQ(parse_project(text, varied_path), project) << text;
    return text;
}

TEST(ProjectVariants, AreReadWithTheListOfImages) {
    const Project project = parse_project(varied, varied_path);
    EXPECT_THAT(project.images, testing::ElementsAre("/no such/a.png", "/b.jpg"));
    ASSERT_EQ(project.variants.size(), 2);
    EXPECT_EQ(project.variants[0].name, "Soft");
    EXPECT_EQ(project.variants[0].light, Light::linear);
    EXPECT_EQ(project.variants[0].stages.at(1).mask, (Mask{1, 1, {2}}));
    EXPECT_EQ(project.variants[1].stages.at(0).mask, stage_from("sharpen").mask);
    EXPECT_THAT(refusal([] { parse_project("format = 1\n[[variant]]\nnmae = 'a'", varied_path); }),
                HasSubstr("line 3: Unknown key"));
}

TEST(ProjectVariants, KeepTheirCommentsAndSpelling) {
    EXPECT_EQ(varied_after([](Project&) {}), varied);
    EXPECT_EQ(varied_after([](Project& project) { project.variants.erase(project.variants.begin()); }),
              varied_start + varied_crisp);
    EXPECT_EQ(varied_after([](Project& project) { std::swap(project.variants[0], project.variants[1]); }),
              varied_start + varied_crisp + varied_soft);
    EXPECT_THAT(varied_after([](Project& project) { project.variants[0].name = "Softer"; }),
                HasSubstr("name = \"Softer\"  # mine\nlight = 'linear'\n\n# First\n[[variant.stage]]"));
    EXPECT_THAT(varied_after([](Project& project) { project.variants.push_back({.stages = project.stages}); }),
                testing::StartsWith(varied + "\n[[variant]]\n\n[[variant.stage]]\n"));
    EXPECT_THAT(varied_after([](Project& project) { project.images.emplace_back("/no such/in/c.png"); }),
                HasSubstr("images = [\"a.png\", \"../b.jpg\", \"in/c.png\"]  # to try"));
}

TEST(ProjectVariants, SurviveAnyRunOfEditsAndSaves) {
    for_seeds(40, [](uint64_t seed) {
        std::mt19937 random(seed);
        Project project = parse_project("# Mine\n\nformat = 1\n[[stage]]\nmask = '1'  # one\n", varied_path);
        for (int step = 0; step < 8; ++step) {
            auto& variants = project.variants;
            const Stage stage = RandomCase(random(), CV_16U, false).stage;
            const auto some = variants.begin() + (variants.empty() ? 0 : random() % variants.size());
            const unsigned choice = variants.empty() ? 0 : random() % 5;
            if (choice == 0) variants.insert(some, {.stages = std::vector(random() % 3, stage)});
            if (choice == 1) variants.erase(some);
            if (choice == 2) some->name = some->name.empty() ? "a \"b\" # c" : "";
            if (choice == 3) some->stages.push_back(stage);
            if (choice == 4) project.images.resize(random() % 20, "/no such/far/image.png");
            const std::string text = project_text(project, varied_path);
            const Project read = parse_project(text, varied_path);
            RC_ASSERT(read == project);
            RC_ASSERT(text.find("mask = '1'  # one\n") != std::string::npos);
            project = read;
        }
    });
}

}  // namespace
}  // namespace passlens
