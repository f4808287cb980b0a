#include <random>
#include <set>

#include "background/part_maker.hpp"
#include "editing/image_list.hpp"
#include "editing/stage_words.hpp"
#include "editing/sweep.hpp"
#include "editing/variants.hpp"
#include "support/fixtures.hpp"
#include "support/oracle.hpp"
#include "support/property.hpp"

namespace passlens {
namespace {

using testing::ElementsAre;

std::vector<std::string> titles_of_filters(const std::vector<std::vector<std::string>>& filters) {
    std::vector<Variant> variants;
    for (const auto& masks : filters) {
        Variant& variant = variants.emplace_back();
        for (const std::string& mask : masks) variant.stages.push_back(stage_from(mask));
    }
    return variant_titles(variants);
}

TEST(Variants, AreTitledByWhatDiffers) {
    EXPECT_THAT(titles_of_filters({{"gaussian:2"}}), ElementsAre("Gaussian"));
    EXPECT_THAT(titles_of_filters({{"gaussian:2"}, {"gaussian:0.5"}}), ElementsAre("sigma 2", "sigma 0.5"));
    EXPECT_THAT(titles_of_filters({{"gaussian:2"}, {"gaussian:2", "sharpen"}}), ElementsAre("Gaussian", "+ Sharpen"));
    EXPECT_THAT(titles_of_filters({{"gaussian:1"}, {"gaussian:2"}, {"gaussian:2", "sharpen"}}),
                ElementsAre("sigma 1", "sigma 2", "sigma 2 + Sharpen"));
    EXPECT_THAT(titles_of_filters({{"box:3"}, {"box:5"}, {"sobel"}, {}}),
                ElementsAre("Box size 3", "Box size 5", "Sobel", "No filter"));
    EXPECT_THAT(titles_of_filters({{"box:3", "sharpen:1"}, {"box:3", "sharpen:2"}}),
                ElementsAre("Sharpen amount 1", "Sharpen amount 2"));
    EXPECT_THAT(titles_of_filters({{"1 2 1"}, {"1 0 1"}}), ElementsAre("Mask", "Mask (2)"));
    EXPECT_THAT(variant_titles({{.name = "Mine", .stages = {stage_from("box", 1)}},
                                {.light = Light::linear, .stages = {stage_from("box", 3)}}}),
                ElementsAre("Mine", "3 passes, linear light"));
}

TEST(Variants, EachComesBackWholeUnderATitleOfItsOwn) {
    for_seeds(50, [](uint64_t seed) {
        std::mt19937 random(seed);
        Project project;
        std::vector<Project> kept;
        for (int count = 0; count < 6; ++count) {
            project.stages.resize(random() % 3, RandomCase(random(), CV_8U, true).stage);
            project.depth = static_cast<Depth>(random() % 4);
            project.luminance_only = random() % 2 == 0;
            if (!present_variant(project)) kept.push_back(project);
            keep_variant(project);
        }
        const auto titles = variant_titles(project.variants);
        RC_ASSERT(std::set(titles.begin(), titles.end()).size() == kept.size());
        for (size_t index = 0; index < kept.size(); ++index) {
            restore_variant(project, index);
            kept[index].variants = project.variants;
            RC_ASSERT(project == kept[index]);
            RC_ASSERT(present_variant(project) == std::optional(index));
        }
    });
}

Knob knob_named(const std::vector<Stage>& stages, int stage, const std::string& name) {
    for (const Knob& knob : knobs_of(stages))
        if (knob.stage == stage && knob.name == name) return knob;
    throw std::runtime_error("no knob " + name);
}

TEST(Sweep, RunsAcrossAndThenDown) {
    std::vector<Stage> stages{stage_from("box"), stage_from("sobel")};
    stages[1].bias = 128;
    const SweepAxis axes[] = {{knob_named(stages, 1, "angle"), 0, 90, 3}, {knob_named(stages, 0, "passes"), 1, 2, 5}};
    const auto cells = sweep_cells(stages, axes);
    ASSERT_EQ(cells.size(), 6) << "only two whole numbers lie in that range";
    EXPECT_EQ(cells[1].label, "angle 45, 1 pass");
    EXPECT_EQ(cells[5].label, "angle 90, 2 passes");
    EXPECT_EQ(cells[5].stages[0], stage_from("box", 2));
    EXPECT_EQ(cells[5].stages[1].mask, stage_from("-1 -2 -1; 0 0 0; 1 2 1").mask);
    EXPECT_EQ(cells[5].stages[1].bias, 128);

    const SweepAxis through_zero{knob_named(stages, 0, "divisor"), -1, 1, 3};
    EXPECT_THAT(sweep_cells(stages, {&through_zero, 1})[1].error, HasSubstr("zero"));
}

TEST(Sweep, EveryNumberOfEveryPresetStartsWithAWorkingRange) {
    for (const Preset& preset : presets()) {
        const std::vector<Stage> stages{stage_from(std::string(preset.name))};
        for (const Knob& knob : knobs_of(stages)) {
            const SweepAxis axis = usual_axis(knob, stages, 6, 255);
            const auto cells = sweep_cells(stages, {&axis, 1});
            EXPECT_EQ(cells.size(), 6) << preset.name << " " << knob.name;
            for (const SweepCell& cell : cells) EXPECT_EQ(cell.error, "") << preset.name << " " << cell.label;
        }
    }
}

TEST(Sweep, APartIsThatOfTheWholeResult) {
    PartMaker maker;
    for_seeds(12, [&](uint64_t seed) {
        const RandomCase random(seed, CV_8U, true);
        Stage stage = random.stage;
        stage.alpha = Alpha::keep;
        const Document document{{.strategy = Strategy::direct, .stages = {stage}},
                                std::make_shared<Picture>(random.image)};
        cv::RNG place(seed);
        const cv::Point corner(place.uniform(0, random.image.cols), place.uniform(0, random.image.rows));
        const cv::Rect part = cv::Rect(corner, cv::Size(9, 7)) & cv::Rect({}, random.image.size());
        RC_ASSERT(identical(maker.make(document, "cpu", part, 1, {}), oracle(random.image, stage)(part)));
    });
}

TEST(ImageList, TakesAFoldersImagesAndStepsOverMissingOnes) {
    const Scratch scratch;
    for (const char* name :
         {"b.PNG", "a.jpg", "notes.txt", "clip.mkv", "dump.raw", ".hidden.png", "in/c.png", "README"})
        scratch.write(name, "");
    std::vector<std::string> images = images_among({scratch / ""});
    const std::string first = scratch / "a.jpg";
    const std::string last = scratch / "b.PNG";
    EXPECT_THAT(images, ElementsAre(first, last));
    EXPECT_THAT(refusal([&] { images_among({scratch / "notes.txt"}); }), HasSubstr("notes.txt"));

    images.insert(images.begin() + 1, scratch / "gone.png");
    EXPECT_EQ(next_image(images, first, 1), last);
    EXPECT_EQ(next_image(images, last, 1), first);
    EXPECT_EQ(next_image(images, last, -1), first);
    EXPECT_EQ(next_image(images, "sample:chart", 1), first);
    EXPECT_EQ(next_image(images, "sample:chart", -1), last);
    EXPECT_EQ(next_image({first}, first, 1), std::nullopt);
}

}  // namespace
}  // namespace passlens
