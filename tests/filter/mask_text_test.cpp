#include "filter/mask_text.hpp"

#include <opencv2/imgproc.hpp>

#include "base/text.hpp"
#include "filter/mask_edits.hpp"
#include "filter/presets.hpp"
#include "support/cases.hpp"
#include "support/fixtures.hpp"
#include "support/oracle.hpp"
#include "support/property.hpp"

namespace passlens {
namespace {

TEST(MaskText, ReadsRowsAsPeopleTypeThem) {
    const Mask wanted{3, 2, {1, -2, 3, 0.5, 5, -1}};
    for (const char* text :
         {"1 -2 3; 0.5 5 -1", "[1, -2, 3;\n 1/2, 5, -1]", "\uFEFF1,-2,3\r\n.5,5,-1\r\n\r\n", "1;-2;3\n0,5;5;-1\n",
          "1\t-2\t3\n0,5\t5\t-1", "[[1, -2, 3],\n [0.5, 5,\n -1]]", "# blur\n+1 \u22122 3\n5e-1 5 -1",
          "1,-2,3;\n0.5,5,-1;", "```csv\n1,-2,3\n0.5,5,-1\n```\n"})
        EXPECT_EQ(read_mask(text).mask, wanted) << text;
}

TEST(MaskText, AFlatListIsASquareUnlessInBrackets) {
    EXPECT_EQ(read_mask("1 2 3 4 5 6 7 8 9").mask.height, 3);
    EXPECT_EQ(read_mask("{1 2 3 4 5 6 7 8 9}").mask.height, 3);
    EXPECT_EQ(read_mask("[1 2 3 4 5 6 7 8 9]").mask.height, 1);
    EXPECT_EQ(read_mask("1 2 3 4").mask.height, 1);
}

TEST(MaskText, NamesTheMistake) {
    for (const auto& [text, word] : {std::pair{"1 2 1; 2 4; 1 2 1", "row 2"},
                                     {"1 2 1\n2 4o 2", "4o"},
                                     {" \n", "empty"},
                                     {"[1 2 1]/0", "zero"},
                                     {"1,,2", "empty cell"},
                                     {"gausian", "gaussian"},
                                     {"[1 2 1", "closing"},
                                     {"box:300", "255"},
                                     {"1,(2.5),3\n0,5,1", "-2.5"},
                                     {"1,2,#N/A\n3,4,#N/A", "#N/A"},
                                     {"1 inf 1", "inf"}})
        EXPECT_THAT(refusal([mask = text] { read_mask(mask); }), HasSubstr(word)) << text;
}

cv::Mat effective_weights(const std::string& text) {
    const Pass pass = stage_from(text).pass();
    return cv::Mat(pass.mask.weights).reshape(1, pass.mask.height) / pass.divisor;
}

TEST(MaskText, ReadsEveryCollectedCase) {
    const CaseFile cases("masks.toml");
    ASSERT_FALSE(cases.names().empty());
    for (const std::string& name : cases.names()) {
        SCOPED_TRACE(name);
        const auto wanted = cases[name];
        const std::string text = *wanted["text"].value<std::string>();
        if (const auto word = wanted["refused"].value<std::string>()) {
            EXPECT_THAT(lower_case(refusal([&] { read_mask(text); })), HasSubstr(lower_case(*word)));
            continue;
        }
        cv::Mat weights;
        for (size_t y = 0; wanted["weights"][y]; ++y)
            weights.push_back(cv::Mat(CaseFile::list<double>(wanted["weights"][y]), true).reshape(1, 1));
        EXPECT_LT(cv::norm(effective_weights(text), weights / wanted["divisor"].value_or(1.0)), 1e-6);
        const Pass pass = stage_from(text).pass();
        EXPECT_EQ(pass.bias, wanted["bias"].value_or(0.0));
        EXPECT_EQ(pass.anchor, cv::Point(wanted["anchor"][0].value_or(weights.cols / 2),
                                         wanted["anchor"][1].value_or(weights.rows / 2)));
    }
}

TEST(MaskText, ReadsSourceCodeAndOtherPrograms) {
    const cv::Mat wanted = (cv::Mat_<double>(2, 3) << 2, -1, 0, 3, 8, 4) / 8;
    for (const char* text :
         {"k = np.array([[2, -1, 0], [3, 8, 4]], dtype=np.float32) / 8  # mine",
          "const float k[2][3] = {{0.25f, -0.125f, 0.f}, /* row 2 */ {.375f, 1.0f, 0.5f}};",
          "cv::Mat k = (cv::Mat_<float>(2, 3) << 2, -1, 0, 3, 8, 4) / 8.0;", "h = 1/8 * [2 -1 0; 3 8 4];  % mine",
          "3x2: 0.25,-0.125,0 0.375,1,0.5", "3 2 8 0\n2 -1 0\n3 8 4\n",
          R"(\frac{1}{8}\begin{bmatrix} 2 & -1 & 0 \\ 3 & 8 & 4 \end{bmatrix})"})
        EXPECT_LT(cv::norm(effective_weights(text), wanted), 1e-12) << text;
}

TEST(MaskText, EveryNotationReadsBackAsItWasWritten) {
    for_seeds(300, [](uint64_t seed) {
        const Pass pass = RandomCase(seed, CV_8U, seed % 2 == 0).stage.pass();
        const cv::Mat wanted = cv::Mat(pass.mask.weights).reshape(1, pass.mask.height) / pass.divisor;
        for (size_t notation = 0; notation < std::size(Names<Notation>::words); ++notation) {
            // Bare numbers cannot tell one row of nine from three rows of three.
            if (pass.mask.width == 1 || pass.mask.height == 1) continue;
            const std::string text = mask_in(static_cast<Notation>(notation), pass);
            RC_LOG() << text << "\n";
            cv::Mat read = effective_weights(text);
            if (read.cols == 5 && wanted.cols == 4 && cv::norm(read.col(4)) == 0) read = read.colRange(0, 4);
            RC_ASSERT(cv::norm(read, wanted) <= 1e-6 * cv::norm(wanted));
        }
    });
}

TEST(Presets, MatchOpenCv) {
    const cv::Mat bell = cv::getGaussianKernel(9, 1.7);
    EXPECT_LT(cv::norm(effective_weights("gaussian:1.7,9"), bell * bell.t()), 1e-6);
    const cv::Mat binomial = cv::getGaussianKernel(5, 0);
    EXPECT_LT(cv::norm(effective_weights("Binomial:5"), binomial * binomial.t()), 1e-12);
    EXPECT_LT(cv::norm(effective_weights("formula:9,exp(-r^2 / (2 * 1.7^2))"), bell * bell.t()), 1e-6);
    for (const auto& [name, size] : {std::pair{"sobel", 3}, {"scharr", cv::FILTER_SCHARR}}) {
        cv::Mat across;
        cv::Mat down;
        cv::getDerivKernels(across, down, 1, 0, size, false, CV_64F);
        EXPECT_EQ(cv::norm(effective_weights(name), down * across.t()), 0) << name;
    }
}

TEST(Presets, KeepBrightnessOrCancelItAndRememberTheirParameters) {
    for (const Preset& preset : presets()) {
        Stage stage = stage_from(preset.usual().text());
        const double gain = stage.mask.sum() / stage.pass().divisor;
        EXPECT_TRUE(preset.name == "gabor" || std::abs(gain - (sums_to_zero(stage.mask) ? 0 : 1)) < 1e-5)
            << preset.name;
        ASSERT_TRUE(recipe_of(stage)) << preset.name;
        EXPECT_EQ(recipe_of(stage)->values, preset.usual().values);
        stage.mask.at(0, 0) += 1;
        EXPECT_FALSE(recipe_of(stage));
    }
}

TEST(MaskText, WrittenMasksReadBackTheSame) {
    for_seeds(200, [](uint64_t seed) {
        const Mask mask = RandomCase(seed, CV_8U, seed % 2 == 0).stage.mask;
        RC_ASSERT(read_mask(mask_text(mask)).mask == mask);
        RC_ASSERT(read_mask(mask_text(mask, "\n")).mask == mask);
    });
    for (const Mask& nine : {Mask().resized(9, 1), Mask().resized(1, 9)})
        EXPECT_EQ(read_mask(mask_text(nine)).mask, nine);
}

}  // namespace
}  // namespace passlens
