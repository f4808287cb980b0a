#include "projects/draft.hpp"

#include "images/image_writer.hpp"
#include "support/fixtures.hpp"

namespace passlens {
namespace {

TEST(Drafts, APastedImageAndAKernelWithNoFileComeBack) {
    const Scratch scratch;
    Document work{{.image = "", .stages = {stage_from("1 2 3", 7)}, .kernel = KernelSpec{"/untitled.cl"}},
                  std::make_shared<Picture>(noise(5, 4, CV_16UC4)),
                  "// \"\"\" ü\n\\"};
    {
        Draft draft(scratch / "home");
        draft.store(work, scratch / "a.passlens");
        EXPECT_FALSE(Draft::claim_abandoned(scratch / "home")) << "its window is still open";
    }
    const auto left = Draft::claim_abandoned(scratch / "home");
    ASSERT_TRUE(left);
    EXPECT_FALSE(Draft::claim_abandoned(scratch / "home")) << "only one window offers it";
    const Document restored = left->restore();
    EXPECT_TRUE(same_pixels(restored.picture->pixels, work.picture->pixels));
    work.picture = restored.picture;
    EXPECT_EQ(restored, work);
    EXPECT_EQ(left->project_path(), scratch / "a.passlens");
    left->discard();
    EXPECT_THAT(scratch.names(), testing::ElementsAre("home"));
}

TEST(Drafts, WorkOutlivesItsFiles) {
    const Scratch scratch;
    write_image(scratch / "a.png", {noise(3, 3, CV_8U)});
    Document work = load_document({.image = scratch / "a.png", .kernel = KernelSpec{scratch.write("k.cl", "old")}});
    work.kernel_text = "edited";
    Draft(scratch / "home").store(work, {});
    fs::remove(scratch / "a.png");
    fs::remove(scratch / "k.cl");
    const Document restored = Draft::claim_abandoned(scratch / "home")->restore();
    EXPECT_EQ(restored.kernel_text, "edited");
    EXPECT_TRUE(restored.kernel_on_disk) << "or a stranger's kernel would be trusted as the user's own";
    EXPECT_THAT(restored.picture->notes, testing::ElementsAre(HasSubstr("a.png")));
}

}  // namespace
}  // namespace passlens
