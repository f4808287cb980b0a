#include "commands/command_fixture.hpp"
#include "projects/project_file.hpp"
#include "support/clips.hpp"
#include "support/luminance_oracle.hpp"
#include "support/property.hpp"
#include "tasks/run.hpp"

namespace passlens {
namespace {

using Luminance = CommandFixture;

TEST_F(Luminance, GivesTheDefinedPixelsForAnyStage) {
    for_seeds(60, [](uint64_t seed) {
        const RandomCase made(seed, CV_8U, true, 30);
        const Task task{{{.luminance_only = true, .strategy = Strategy::direct, .stages = {made.stage}}}, {"cpu"}};
        EXPECT_TRUE(same_pixels(filtered(task, std::make_shared<Picture>(made.image)).pixels,
                                luminance_oracle(made.image, {made.stage})))
            << made.text();
    });
}

TEST_F(Luminance, SharpensWithoutChangingTheDifferencesBetweenChannels) {
    const std::string floats = scratch / "out.tif";
    ASSERT_EQ(passlens({"run", input, "--mask=sharpen", "--luminance", "--depth=f32", "-o", floats}).status, 0);
    const cv::Mat before = converted(image, Channels::keep, Depth::f32);
    const cv::Mat after = read_image(floats).pixels;
    EXPECT_TRUE(same_pixels(after, luminance_oracle(before, {stage_from("sharpen")}), 1e-5));
    cv::Mat differences;
    cv::transform(after - before, differences, cv::Matx23f(1, -1, 0, 0, -1, 1));
    EXPECT_LT(cv::norm(differences, cv::NORM_INF), 1e-5);
    EXPECT_GT(cv::norm(after, before, cv::NORM_INF), 0.5);
}

TEST_F(Luminance, IsSavedInTheProjectAndAppliesToEveryPassAndToVideos) {
    const std::string project =
        scratch.write("a.passlens", "format = 1\nluminance = true\n[[stage]]\nmask = 'sharpen'\n");
    EXPECT_TRUE(parse_project(project_text({.luminance_only = true}, project), project).luminance_only);
    const std::string clip = make_clip(scratch / "in.mkv", fmt::format("-i '{}' -c:v ffv1 -pix_fmt bgr0", input));
    const Ran ran = passlens({"run", project, "--image", clip, "-o", scratch / "out.mkv", "--frames", scratch / "all"});
    ASSERT_EQ(ran.status, 0) << ran.err;
    const cv::Mat wanted = luminance_oracle(image, {stage_from("sharpen")});
    EXPECT_TRUE(same_pixels(ffmpeg_frame(scratch / "out.mkv"), wanted));
    EXPECT_TRUE(same_pixels(read_image(scratch / "all/pass-000.png").pixels, image));
    EXPECT_TRUE(same_pixels(read_image(scratch / "all/pass-001.png").pixels, wanted));
    EXPECT_EQ(passlens({"diff", project, "--image", input, "--json"}).json()["verdict"], "equal");
}

TEST_F(Luminance, IsRefusedWhereChannelsAreTakenAsTheyAre) {
    const std::string kernel = scratch.write(
        "k.cl", "kernel void k(global uchar* in, global uchar* out) { out[get_global_id(0)] = in[get_global_id(0)]; }");
    for (const Words& flag : {Words{"--kernel", kernel}, {"--result", input}, {"--expected", input}}) {
        const Ran ran = passlens({"diff", input, "--mask=1", "--luminance", flag[0], flag[1]});
        EXPECT_EQ(ran.status, 2) << flag[0];
        EXPECT_THAT(ran.err, HasSubstr("luminance cannot be filtered alone"));
    }
}

}  // namespace
}  // namespace passlens
