#include "commands/command_fixture.hpp"
#include "projects/project_file.hpp"
#include "video/video.hpp"

namespace passlens {
namespace {

class Sources : public CommandFixture {
protected:
    cv::Mat result_of(Words words) const {
        words.insert(words.begin(), {"run", "--device=cpu", "-o", scratch / "out.tif"});
        const Ran ran = passlens(words);
        EXPECT_EQ(ran.status, 0) << ran.err;
        return read_image(scratch / "out.tif").pixels;
    }
};

TEST_F(Sources, OneBadFileDoesNotStopTheRest) {
    write_image(scratch / "a.png", {image});
    write_image(scratch / "c.png", {image.t()});
    const Ran ran = passlens({"run", scratch / "a.png", scratch.write("b.png", "no image"), scratch / "c.png",
                              "--mask=box", "-o", scratch / "out"});
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.err, HasSubstr("b.png"));
    EXPECT_TRUE(same_pixels(read_image(scratch / "out/a.png").pixels, oracle(image, stage_from("box"))));
    EXPECT_TRUE(same_pixels(read_image(scratch / "out/c.png").pixels, oracle(image.t(), stage_from("box"))));
}

TEST_F(Sources, ABatchNeverReplacesAnyOfItsInputs) {
    make_folder(scratch / "other");
    for (const char* name : {"a.png", "other/a.png"}) write_image(scratch / name, {image});
    fs::create_directory_symlink(scratch / "other", scratch / "link");
    EXPECT_EQ(
        passlens({"run", scratch / "a.png", scratch / "other/a.png", "--mask=box", "-o", scratch / "link"}).status, 2);
    EXPECT_TRUE(same_pixels(read_image(scratch / "other/a.png").pixels, image));
}

TEST_F(Sources, EveryFrameOfAVideoIsFiltered) {
    AnimationWriter writer(scratch / "in.mkv", 10);
    for (int frame = 0; frame < 3; ++frame) writer.add(noise(40, 24, CV_8UC3, frame + 1));
    writer.finish();
    ASSERT_EQ(passlens({"run", scratch / "in.mkv", "--mask=box", "-o", scratch / "out.mkv"}).status, 0);
    const auto video = open_video(scratch / "out.mkv");
    for (int frame = 0; frame < 3; ++frame)
        EXPECT_TRUE(same_pixels(video->next(), oracle(noise(40, 24, CV_8UC3, frame + 1), stage_from("box"))));
    EXPECT_TRUE(video->next().empty());
}

TEST_F(Sources, DumpedMemoryIsReadWithItsPitchAndOrder) {
    const cv::Mat wanted = (cv::Mat_<uint8_t>(2, 3) << 'a', 'b', 'c', 'd', 'e', 'f');
    const std::string raw = scratch.write("dump.raw", "abc..def..");
    EXPECT_TRUE(same_pixels(result_of({raw, "--raw=3x2,u8,5", "--mask=identity"}), wanted));
    EXPECT_THAT(passlens({"diff", raw, "--raw=3x4", "--mask=box"}).err, HasSubstr("bytes"));
    for (const auto& [order, bytes] : {std::pair{"False", "abcdef"}, {"True", "adbecf"}}) {
        const std::string header = fmt::format("{{'descr': '|u1', 'fortran_order': {}, 'shape': (2, 3), }}", order);
        const std::string file = std::string("\x93NUMPY\1\0\x76\0", 10) + fmt::format("{:<117}\n{}", header, bytes);
        EXPECT_TRUE(same_pixels(result_of({scratch.write("dump.npy", file), "--mask=identity"}), wanted));
    }
}

TEST_F(Sources, HalfOfWhiteLightIs188) {
    write_image(scratch / "in.png", {(cv::Mat_<uint8_t>(1, 2) << 0, 255)});
    EXPECT_EQ(result_of({scratch / "in.png", "--mask=[1 1]/2", "--light=linear"}).at<uint8_t>(1), 188);
    EXPECT_EQ(result_of({scratch / "in.png", "--mask=[1 1]/2"}).at<uint8_t>(1), 128);
}

TEST_F(Sources, AGradientAndABypassedStageSurviveSavingAndEveryStrategy) {
    Project project{.image = input, .stages = {stage_from("gaussian:2"), stage_from("gradient", 2, Border::reflect)}};
    project.stages[0].bypassed = true;
    project.stages[1].divisor = 8;
    save_project(load_document(project), scratch / "p.passlens");
    EXPECT_EQ(read_project(scratch / "p.passlens"), project);
    for (const char* strategy : {"direct", "tiled", "image", "cpu", "gpu"}) {
        EXPECT_TRUE(
            same_pixels(result_of({scratch / "p.passlens", "--strategy", strategy}), oracle(image, project.stages[1])))
            << strategy;
        EXPECT_EQ(passlens({"diff", scratch / "p.passlens", "--device=cpu", "--strategy", strategy}).status, 0);
    }
}

TEST_F(Sources, TheMaskCommandSaysHowItRead) {
    const auto report = passlens({"mask", scratch.write("m.mat", "2 1 4 7\n1 3\n"), "--json"}).json();
    EXPECT_EQ(report["weights"], nlohmann::json::parse("[[1, 3]]"));
    EXPECT_EQ(report["divisor"], 4);
    EXPECT_EQ(report["bias"], 7);
}

}  // namespace
}  // namespace passlens
