#include "exports/exports.hpp"

#include "exports/stage_plan.hpp"
#include "images/image_reader.hpp"
#include "images/image_writer.hpp"
#include "support/fixtures.hpp"
#include "support/luminance_oracle.hpp"
#include "support/oracle.hpp"
#include "support/program.hpp"
#include "support/sanitized.hpp"
#include "system/text_file.hpp"

namespace passlens {
namespace {

/// A stage for each border, with off-centre anchors, a bias, a flip and a gradient among them.
std::vector<Stage> awkward_stages() {
    std::vector<Stage> stages;
    for (int border = 0; border < 6; ++border) {
        Stage stage = stage_from("[1 -1 3 0; 0 20 1 -2; 2 1 0 1] / 26", 1 + border % 2, static_cast<Border>(border));
        stage.anchor = {border % 4, border % 3};
        stage.bias = border - 2;
        stage.flip = border % 2 == 0;
        stage.alpha = static_cast<Alpha>(border % 3);
        stages.push_back(stage);
    }
    stages.push_back(stage_from("gradient"));
    stages.back().divisor = 8;
    return stages;
}

/// Those, which are tiled, and then a separable and a direct one for each border.
std::vector<Stage> stages_of_every_kind() {
    std::vector<Stage> stages = awkward_stages();
    for (int border = 0; border < 6; ++border)
        for (const char* mask : {"[1 -1 9 2 0; 0 0 0 0 0; 12 -12 108 24 0; 2 -2 18 4 0] / 166", "[1 9; -1 2] / 11"}) {
            Stage stage = stage_from(mask, 1, static_cast<Border>(border));
            stage.anchor = {border % stage.mask.width, (border + 1) % stage.mask.height};
            stage.bias = 2 - border;
            stage.alpha = static_cast<Alpha>((border + 1) % 3);
            stages.push_back(stage);
        }
    return stages;
}

Ran build_export(const Scratch& scratch, ExportTarget target,
                 const ExportedFilter& filter = {.stages = stages_of_every_kind()}) {
    export_project(filter, target, scratch / "code");
    const Ran configured = run_program({"cmake", "-S", scratch / "code", "-B", scratch / "build"});
    return configured.status != 0 ? configured : run_program({"cmake", "--build", scratch / "build"});
}

/// Through files, as a user would.
cv::Mat through_program(const Scratch& scratch, const cv::Mat& image) {
    const std::string ending(lossless_ending(image));
    write_image(scratch / ("in" + ending), {image});
    const Ran ran = run_program({scratch / "build/filter", scratch / ("in" + ending), scratch / ("out" + ending)});
    EXPECT_EQ(ran.status, 0) << ran.err;
    return read_image(scratch / ("out" + ending)).pixels;
}

/// `check` is the command up to its --.
void expect_clean_and_right(const Scratch& scratch, Words check) {
    cv::Mat wanted = noise(21, 18, CV_8UC3);
    write_image(scratch / "in.png", {wanted});
    check.insert(check.end(), {scratch / "in.png", scratch / "out.png"});
    const Ran checked = passlens(check);
    ASSERT_EQ(checked.status, 0) << checked.out << checked.err;
    EXPECT_THAT(checked.out, HasSubstr("Clean: no fault in 28 launches."));
    for (const Stage& stage : stages_of_every_kind()) wanted = oracle(wanted, stage, false);
    EXPECT_TRUE(same_pixels(read_image(scratch / "out.png").pixels, wanted));
}

class ExportedProgram : public testing::TestWithParam<ExportTarget> {};

TEST_P(ExportedProgram, GivesTheDefinedPixelsAtEveryDepth) {
    const Scratch scratch;
    const Ran built = build_export(scratch, GetParam());
    ASSERT_EQ(built.status, 0) << built.out << built.err;
    for (const auto& [type, tolerance] :
         {std::pair{CV_8UC1, 0.0}, {CV_8UC3, 0}, {CV_8UC4, 0}, {CV_16UC4, 8}, {CV_16UC3, 1}, {CV_32FC1, 1e-5}}) {
        // The gray one is smaller than the masks.
        cv::Mat image = type == CV_8UC1 ? noise(3, 2, type) : noise(45, 31, type);
        if (type == CV_8UC4) cv::insertChannel(cv::Mat(image.size(), CV_8U, 255), image, 3);
        if (type == CV_16UC4) image(cv::Rect(5, 5, 20, 10)) &= cv::Scalar(65535, 65535, 65535, 0);
        cv::Mat wanted = image;
        for (const Stage& stage : stages_of_every_kind()) wanted = oracle(wanted, stage, type == CV_16UC4);
        EXPECT_TRUE(same_pixels(through_program(scratch, image), wanted, tolerance)) << type;
    }
    if (GetParam() == ExportTarget::opencl && !is_sanitized)
        expect_clean_and_right(scratch, {"check", "--", scratch / "build/filter"});
}

TEST(Exports, FilterLuminanceOnly) {
    const Scratch scratch;
    const std::vector stages{stage_from("gaussian:1"), stage_from("sharpen")};
    const Ran built = build_export(scratch, ExportTarget::opencv, {.stages = stages, .luminance_only = true});
    ASSERT_EQ(built.status, 0) << built.out << built.err;
    for (const auto& [type, tolerance] : {std::pair{CV_8UC1, 0.0}, {CV_8UC3, 0}, {CV_8UC4, 1}, {CV_32FC3, 1e-5}}) {
        const cv::Mat image = noise(45, 31, type);
        EXPECT_TRUE(
            same_pixels(through_program(scratch, image), luminance_oracle(image, stages, type == CV_8UC4), tolerance))
            << type;
    }
}

TEST(Exports, ChooseTheKernelByTheMask) {
    using enum ExportMethod;
    for (const auto& [mask, on_a_device, on_the_cpu] : {std::tuple{"1 2 1", direct, direct},
                                                        {"binomial", separable, separable},
                                                        {"sharpen", tiled, direct},
                                                        {"gradient", tiled, direct},
                                                        {"box:5", separable, separable},
                                                        {"gaussian:2", separable, separable},
                                                        {"box:255", separable, separable},
                                                        {"disc:7", tiled, direct},
                                                        {"disc:99", direct, direct}}) {
        EXPECT_EQ(plan_stages({stage_from(mask)}, ExportTarget::cuda).at(0).method, on_a_device) << mask;
        EXPECT_EQ(plan_stages({stage_from(mask)}, ExportTarget::numpy).at(0).method, on_the_cpu) << mask;
    }
    std::map<ExportMethod, int> counts;
    for (const StagePlan& plan : plan_stages(stages_of_every_kind(), ExportTarget::opencl)) ++counts[plan.method];
    EXPECT_EQ(counts, (std::map<ExportMethod, int>{{direct, 6}, {separable, 6}, {tiled, 7}}));
}

INSTANTIATE_TEST_SUITE_P(, ExportedProgram,
                         testing::Values(ExportTarget::opencl, ExportTarget::openacc, ExportTarget::opencv),
                         [](const auto& about) { return std::string(name_of(about.param)); });

const std::string opencv_flags =
    "--options=-std=c++20 -isystem /usr/include/opencv4 -lopencv_core -lopencv_imgproc -lopencv_imgcodecs";
const std::string openacc_flags = opencv_flags + " -fopenacc";

TEST(Exports, CudaIsClean) {
    if (is_sanitized) GTEST_SKIP();
    const Scratch scratch;
    export_project({.stages = stages_of_every_kind()}, ExportTarget::cuda, scratch / "code");
    expect_clean_and_right(scratch,
                           {"check", scratch / "code/filter.cu", scratch / "code/main.cpp", opencv_flags, "--"});
}

TEST(Exports, OpenAccIsCleanOnADeviceWithMemoryOfItsOwn) {
    if (is_sanitized) GTEST_SKIP();
    const Scratch scratch;
    export_project({.stages = stages_of_every_kind()}, ExportTarget::openacc, scratch / "code");
    expect_clean_and_right(scratch,
                           {"check", scratch / "code/main.cpp", scratch / "code/filter.cpp", openacc_flags, "--"});
}

TEST(Exports, OpenAccsArraysAreComparedAsPictures) {
    if (is_sanitized) GTEST_SKIP();
    const Scratch scratch;
    write_image(scratch / "in.png", {noise(45, 31, CV_8UC3)});
    for (const char* mask : {"box:3", "sharpen"}) {
        ASSERT_EQ(passlens({"export", "--mask", mask, "--to", "openacc", "-o", scratch / "code"}).status, 0);
        const Ran compared = passlens({"diff", "--mask", mask, scratch / "code/main.cpp", scratch / "code/filter.cpp",
                                       openacc_flags, "--", scratch / "in.png", scratch / "out.png"});
        EXPECT_EQ(compared.status, 0) << mask << compared.err;
        EXPECT_THAT(compared.out, HasSubstr("45x31 RGB u8"));
    }
}

TEST(Exports, CudaCompiles) {
    if (run_program({"sh", "-c", "command -v nvcc"}).status != 0) GTEST_SKIP() << "There is no nvcc.";
    const Ran built = build_export(Scratch(), ExportTarget::cuda);
    EXPECT_EQ(built.status, 0) << built.out << built.err;
}

TEST(Exports, ReplaceTheirOwnFilesButNoEditedOne) {
    const Scratch scratch;
    export_project({.stages = {stage_from("box")}}, ExportTarget::opencv, scratch / "code");
    export_project({.stages = {stage_from("sobel")}}, ExportTarget::opencv, scratch / "code");
    scratch.write("code/main.cpp", "mine");
    EXPECT_THAT(refusal([&] { export_project({}, ExportTarget::opencv, scratch / "code"); }), HasSubstr("main.cpp"));
    EXPECT_EQ(read_text_file(scratch / "code/main.cpp", "file"), "mine");
}

}  // namespace
}  // namespace passlens
