#include "canvas/code_words.hpp"

#include <random>

#include <gmock/gmock.h>

namespace passlens {
namespace {

std::string shade_letters(std::string_view code) {
    std::string letters;
    for (const CodeShade shade : shades_of(code)) letters += ".clktb"[static_cast<size_t>(shade)];
    return letters;
}

TEST(CodeWords, CommentsAndStringsHideWhatIsInThem) {
    EXPECT_EQ(shade_letters(R"(if (int4 x1 = 1.5f) min("\"//", '"'); /* if */ // ")"),
              R"(kk..tttt......llll..bbb.llllll..lll...cccccccc.cccc)");
    EXPECT_EQ(shade_letters("/*/ a\nb */c\n#if"), "cccccccccc..kkk");
}

TEST(CodeWords, AnyBytesGetAShadeEach) {
    std::mt19937 random(1);
    for (int round = 0; round < 2000; ++round) {
        std::string code(random() % 12, ' ');
        for (char& letter : code) letter = "/*\"'\\\n#.1a\xC3"[random() % 12];
        ASSERT_EQ(shades_of(code).size(), code.size()) << code;
    }
}

TEST(CodeWords, CompletionKnowsTheLanguageAndTheFilesOwnNames) {
    const std::string code = "int blockSum; // blockade\nblo";
    EXPECT_THAT(completions("blo", code, true), testing::ElementsAre("blockDim", "blockIdx", "blockSum"));
    EXPECT_THAT(completions("blo", code, false), testing::ElementsAre("blockSum"));
    EXPECT_THAT(completions("sum", "int sum, sums; sum", false), testing::IsEmpty()) << "Enter must still end the line";
}

}  // namespace
}  // namespace passlens
