#include "lessons/step_writer.hpp"

#include "images/image_writer.hpp"
#include "lessons/lesson_file.hpp"
#include "support/fixtures.hpp"

namespace passlens {
namespace {

TEST(SavedStep, KeepsAllOfItsProjectButWhereThePictureCameFrom) {
    const Scratch scratch;
    write_image(scratch / "in.png", {noise(8, 6, CV_8U)});
    Project project{.image = scratch / "in.png",
                    .light = Light::linear,
                    .strategy = Strategy::one_launch,
                    .stages = {stage_from("box", 2)},
                    .keeps_channels = true,
                    .keeps_depth = true};
    Document document = load_document(project);
    document.project.page = 3;
    Workbench bench("cpu", {});
    bench.open(document);
    append_step(scratch / "own.lesson", StepDraft(Viewpoint(bench, {}), {}));

    const Project saved = read_course(scratch / "own.lesson").lessons.at(0).steps.at(0).versions.at(0).project;
    EXPECT_NE(saved.image, project.image);
    EXPECT_TRUE(saved.keeps_channels && saved.keeps_depth);
    project.image = saved.image;
    EXPECT_EQ(saved, project);
}

}  // namespace
}  // namespace passlens
