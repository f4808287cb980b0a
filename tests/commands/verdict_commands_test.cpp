#include <opencv2/imgproc.hpp>

#include "commands/command_fixture.hpp"

namespace passlens {
namespace {

class VerdictCommands : public CommandFixture {
protected:
    std::string saved(const std::string& name, const cv::Mat& pixels) const {
        write_image(scratch / name, {pixels});
        return scratch / name;
    }
};

TEST_F(VerdictCommands, AKernelsFloatsAreJudgedBeforeTheyBecomeBytes) {
    cv::Mat stripes = cv::Mat::zeros(8, 8, CV_8U);
    stripes.colRange(0, 4) = 255;
    saved("stripes.png", stripes);
    const std::string project = scratch.write("k.passlens", R"(format = 1
image = "stripes.png"
stage = [{ mask = "2" }]
[kernel]
file = "k.cl"
result = "out"
buffers = { in = { fill = "image" }, out = { type = "f32" } }
launch = [{ name = "k", global = [64], args = ["in", "out"] }])");
    for (const auto& [values, status] : {std::pair("2.0f : 0.0f", 0), {"2.0f : NAN", 1}, {"1e9f : 0.0f", 1}}) {
        scratch.write("k.cl", fmt::format("kernel void k(global const uchar* in, global float* out) {{"
                                          "out[get_global_id(0)] = in[get_global_id(0)] ? {}; }}",
                                          values));
        EXPECT_EQ(passlens({"diff", project, "--schedule=serial"}).status, status) << values;
    }
}

TEST_F(VerdictCommands, WhatCannotBeJudgedExitsWithThree) {
    cv::Mat smooth = noise(64, 48, CV_32F);
    cv::GaussianBlur(smooth, smooth, {}, 6);
    Words words{"diff",     saved("smooth.tif", smooth),   "--mask=laplacian", "--passes=10", "--border=reflect101",
                "--result", saved("black.tif", smooth * 0)};
    const Ran text = passlens(words);
    EXPECT_EQ(text.status, 3);
    EXPECT_THAT(text.out, testing::StartsWith("Cannot be judged"));
    words.emplace_back("--json");
    const Ran json = passlens(words);
    EXPECT_EQ(json.status, 3);
    EXPECT_EQ(json.json()["verdict"], "incomplete");
    EXPECT_THAT(json.json()["error"], HasSubstr("amplify"));
}

TEST_F(VerdictCommands, AResultIsNotConvertedBeforeItIsJudged) {
    cv::Mat levels(8, 8, CV_8U, cv::Scalar(255));
    levels.at<uchar>(3, 3) = 0;
    cv::Mat wild(8, 8, CV_32F, 1e9F);
    wild.at<float>(3, 3) = NAN;
    const std::string tame = saved("levels.png", levels);
    const std::string file = saved("wild.tif", wild);
    EXPECT_EQ(passlens({"diff", tame, "--mask=1", "--result", file}).status, 1);
    EXPECT_EQ(passlens({"diff", tame, "--mask=1", "--result", file, "--expected", tame}).status, 1);
    EXPECT_EQ(passlens({"diff", tame, "--mask=1", "--result", tame, "--expected", file}).status, 1);
    EXPECT_EQ(passlens({"diff", tame, "--mask=1", "--result", tame, "--expected", tame}).status, 0);
}

TEST_F(VerdictCommands, WithNoStagesAResultIsHeldAgainstTheKernel) {
    const cv::Mat gray = noise(16, 8, CV_8U);
    const std::string file = saved("gray.png", gray);
    const std::string kernel = scratch.write("negate.cl", R"(
        kernel void negate(global const uchar* in, global uchar* out, int w, int h) {
            int x = get_global_id(0), y = get_global_id(1);
            if (x < w && y < h) out[y * w + x] = 255 - in[y * w + x];
        })");
    EXPECT_EQ(passlens({"diff", file, "--kernel", kernel, "--result", file}).status, 1);
    EXPECT_EQ(passlens({"diff", file, "--kernel", kernel, "--result", saved("negative.png", 255 - gray)}).status, 0);
}

TEST_F(VerdictCommands, ASearchThatIsCutShortSaysSoAfterTheVerdict) {
    Words words{"diff", input, "--mask=box", "--result", input, "--search-time=0"};
    const Ran text = passlens(words);
    EXPECT_EQ(text.status, 1);
    EXPECT_THAT(text.out,
                testing::AllOf(testing::StartsWith("Differs"), HasSubstr("cut short"), Not(HasSubstr("No known"))));
    words.emplace_back("--json");
    EXPECT_EQ(passlens(words).json()["search_cut_short"], true);
    words[5] = "--search-time=600";
    const Ran whole = passlens(words);
    EXPECT_EQ(whole.json()["search_cut_short"], false);
    EXPECT_EQ(whole.json()["causes"][0]["kind"], "pass-count");
}

}  // namespace
}  // namespace passlens
