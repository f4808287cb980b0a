#include "exports/exports.hpp"

#include "images/image_reader.hpp"
#include "images/image_writer.hpp"
#include "support/kernels.hpp"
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

Ran build_export(const Scratch& scratch, ExportTarget target) {
    export_project({.stages = awkward_stages()}, target, scratch / "code");
    const Ran configured = run_program({"cmake", "-S", scratch / "code", "-B", scratch / "build"});
    return configured.status != 0 ? configured : run_program({"cmake", "--build", scratch / "build"});
}

class ExportedProgram : public testing::TestWithParam<ExportTarget> {};

TEST_P(ExportedProgram, GivesTheDefinedPixelsAtEveryDepth) {
    const Scratch scratch;
    const Ran built = build_export(scratch, GetParam());
    ASSERT_EQ(built.status, 0) << built.out << built.err;
    for (const auto& [type, tolerance] :
         {std::pair{CV_8UC1, 0.0}, {CV_8UC3, 0}, {CV_8UC4, 0}, {CV_16UC4, 8}, {CV_16UC3, 1}, {CV_32FC1, 1e-5}}) {
        cv::Mat wanted = noise(45, 31, type);
        if (type == CV_8UC4) cv::insertChannel(cv::Mat(wanted.size(), CV_8U, 255), wanted, 3);
        if (type == CV_16UC4) wanted(cv::Rect(5, 5, 20, 10)) &= cv::Scalar(65535, 65535, 65535, 0);
        const std::string ending(lossless_ending(wanted));
        write_image(scratch / ("in" + ending), {wanted});
        const Ran ran = run_program({scratch / "build/filter", scratch / ("in" + ending), scratch / ("out" + ending)});
        ASSERT_EQ(ran.status, 0) << ran.err;
        for (const Stage& stage : awkward_stages()) wanted = oracle(wanted, stage, type == CV_16UC4);
        EXPECT_TRUE(same_pixels(read_image(scratch / ("out" + ending)).pixels, wanted, tolerance)) << type;
    }
}

INSTANTIATE_TEST_SUITE_P(, ExportedProgram,
                         testing::Values(ExportTarget::opencl, ExportTarget::openacc, ExportTarget::opencv),
                         [](const auto& about) { return std::string(name_of(about.param)); });

constexpr auto openacc_flags =
    "--options=-fopenacc -std=c++20 -isystem /usr/include/opencv4 -lopencv_core -lopencv_imgproc -lopencv_imgcodecs";

TEST(Exports, OpenAccIsCleanOnADeviceWithMemoryOfItsOwn) {
    if (is_sanitized) GTEST_SKIP();
    const Scratch scratch;
    export_project({.stages = awkward_stages()}, ExportTarget::openacc, scratch / "code");
    cv::Mat wanted = noise(45, 31, CV_8UC3);
    write_image(scratch / "in.png", {wanted});
    const Ran checked = passlens({"check", scratch / "code/main.cpp", scratch / "code/filter.cpp", openacc_flags, "--",
                                  scratch / "in.png", scratch / "out.png"});
    ASSERT_EQ(checked.status, 0) << checked.out << checked.err;
    EXPECT_THAT(checked.out, HasSubstr("Clean: no fault in 10 launches."));
    for (const Stage& stage : awkward_stages()) wanted = oracle(wanted, stage, false);
    EXPECT_TRUE(same_pixels(read_image(scratch / "out.png").pixels, wanted));
}

TEST(Exports, OpenAccsArraysAreComparedAsPictures) {
    if (is_sanitized) GTEST_SKIP();
    const Scratch scratch;
    write_image(scratch / "in.png", {noise(45, 31, CV_8UC3)});
    ASSERT_EQ(passlens({"export", "--mask", "box:3", "--to", "openacc", "-o", scratch / "code"}).status, 0);
    const Ran compared = passlens({"diff", "--mask", "box:3", scratch / "code/main.cpp", scratch / "code/filter.cpp",
                                   openacc_flags, "--", scratch / "in.png", scratch / "out.png"});
    EXPECT_EQ(compared.status, 0) << compared.err;
    EXPECT_THAT(compared.out, HasSubstr("45x31 RGB u8"));
}

TEST(Exports, CudaCompiles) {
    if (run_program({"sh", "-c", "command -v nvcc"}).status != 0) GTEST_SKIP() << "There is no nvcc.";
    const Ran built = build_export(Scratch(), ExportTarget::cuda);
    EXPECT_EQ(built.status, 0) << built.out << built.err;
}

TEST_F(Kernels, TheCudaExportsKernelReplaysToTheDefinedPixels) {
    const auto files = exported_files({}, ExportTarget::cuda);
    std::string source = files.at("kernel.cuh");
    const std::string include = "#include \"pass.h\"";
    source.replace(source.find(include), include.size(), files.at("pass.h"));
    for (Stage stage : awkward_stages()) {
        stage.passes = 1;
        const Pass pass = stage.pass();
        std::vector<double> weights = pass.mask.weights;
        if (pass.pair) weights.insert(weights.end(), pass.pair->weights.begin(), pass.pair->weights.end());
        const KernelJob kernel =
            bind(source,
                 fmt::format(R"toml(result = "out"
buffers = {{ in = {{ fill = "image", image2d = true }}, out = {{ pitch = 64 }}, w = {{ type = "f32", fill = [{}] }} }}
[[kernel.launch]]
name = "convolve<unsigned char>"
global = [48, 32]
local = [16, 16]
args = ["in", "out", 64, "w", [{}, {}, {}, {}, {}, {}, 0, {}, {}], ["width", "height", 1, 255, 0]])toml",
                             fmt::join(weights, ","), pass.mask.width, pass.mask.height, pass.anchor.x, pass.anchor.y,
                             pass.pair ? 2 : 1, static_cast<int>(pass.border), pass.divisor, pass.bias),
                 "k.cu");
        const Replay replay = check(kernel.job);
        EXPECT_THAT(kinds_of(replay), testing::IsEmpty());
        EXPECT_TRUE(same_pixels(kernel.picture_of(replay.output), oracle(image, stage))) << name_of(stage.border);
    }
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
