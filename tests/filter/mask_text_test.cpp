#include "filter/mask_text.hpp"

#include "support/fixtures.hpp"
#include "support/oracle.hpp"
#include "support/property.hpp"

namespace passlens {
namespace {

TEST(MaskText, ReadsRowsAsPeopleTypeThem) {
    const Mask wanted{3, 2, {1, -2, 3, 0.5, 5, -1}};
    for (const char* text : {"1 -2 3; 0.5 5 -1", "[1, -2, 3;\n 1/2, 5, -1]", "\uFEFF1,-2,3\r\n.5,5,-1\r\n\r\n",
                             "1;-2;3\n0,5;5;-1\n", "1\t-2\t3\n0,5\t5\t-1", "[[1, -2, 3],\n [0.5, 5,\n -1]]",
                             "# blur\n+1 \u22122 3\n5e-1 5 -1", "1,-2,3;\n0.5,5,-1;"})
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
                                     {"1 inf 1", "inf"}})
        EXPECT_THAT(refusal([mask = text] { read_mask(mask); }), HasSubstr(word)) << text;
}

TEST(MaskText, SmallGaussiansAreBinomial) {
    EXPECT_EQ(read_mask("Gaussian").mask, read_mask("1 2 1; 2 4 2; 1 2 1").mask);
    EXPECT_EQ(stage_from("gaussian:7").pass().divisor, 4096);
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
