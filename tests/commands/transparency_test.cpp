#include "commands/command_fixture.hpp"

namespace passlens {
namespace {

cv::Mat white_logo() {
    cv::Mat logo = cv::Mat::zeros(32, 32, CV_8UC4);
    logo(cv::Rect(8, 8, 16, 16)) = cv::Scalar::all(255);
    return logo;
}

class Transparency : public CommandFixture {
protected:
    Transparency() : CommandFixture(white_logo()) {}

    cv::Mat result_of(Words words) {
        words.insert(words.begin(), {"run", "--device=cpu", "-o", output});
        const Ran ran = passlens(words);
        EXPECT_EQ(ran.status, 0) << ran.err;
        return read_image(output).pixels;
    }

    cv::Mat independent = oracle(image, stage_from("binomial:5"));
};

TEST_F(Transparency, OpaqueWhiteStaysWhiteByDefault) {
    EXPECT_TRUE(same_pixels(result_of({input, "--mask=binomial:5"}), image));
    EXPECT_THAT(passlens({"diff", input, "--mask=binomial:5"}).out, HasSubstr("Equal"));
    EXPECT_THAT(passlens({"diff", input, "--mask=binomial:5", "--schedule=serial"}).out, HasSubstr("Equal"));
}

TEST_F(Transparency, ChannelsStayIndependentUnderKeepInSavedProjectsAndAgainstAResult) {
    EXPECT_TRUE(same_pixels(result_of({input, "--mask=binomial:5", "--alpha=keep"}), independent));
    const std::string saved = "format = 1\nimage = \"in.png\"\n[[stage]]\nmask = \"binomial:5\"\n";
    EXPECT_TRUE(same_pixels(result_of({scratch.write("old.passlens", saved)}), independent));
    EXPECT_THAT(passlens({"diff", input, "--mask=binomial:5", "--result", output}).out, HasSubstr("Equal"));
    EXPECT_TRUE(same_pixels(result_of({scratch.write("new.passlens", saved + "alpha = \"weight\"\n")}), image));
}

TEST_F(Transparency, ChannelsStayIndependentAgainstAKernel) {
    const std::string kernel = scratch.write("k.cl", R"(
kernel void k(global const uchar4* in, global uchar4* out, int width, int height) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height) return;
    out[y * width + x] = (uchar4)(in[y * width + min(x + 1, width - 1)].xyz, in[y * width + x].w);
})");
    EXPECT_THAT(passlens({"diff", input, "--mask=0 0 1", "--kernel", kernel}).out, HasSubstr("Equal"));
}

}  // namespace
}  // namespace passlens
