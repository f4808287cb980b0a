#include "support/kernels.hpp"

namespace passlens {
namespace {

class StrayLetters : public Kernels {
protected:
    /// The kernel's body starts on line 2.
    std::string error_in(const std::string& body, const std::string& top = {}) {
        return refusal([&] { bind(top + "kernel void k(global int* out) {\n" + body + "\n}", launch); });
    }

    const std::string launch =
        "result = 'out'\nbuffers.out = { count = 1, type = 'i32' }\n"
        "[[kernel.launch]]\nname = 'k'\nglobal = [1]\nargs = ['out']";
};

TEST_F(StrayLetters, AreNamedWithTheirLineBeforeTheCompilersErrors) {
    for (const auto& [body, words] :
         {std::pair{"int x\u200B = 1; *out = x;", "2:6: error: the code has a zero-width space (U+200B) here. Delete"},
          {"*out = 2 \u2013 1;", "2:10: error: the code has a dash (U+2013) here. Type - in"},
          {"*out = 1\uFF1B", "2:9: error: the code has a full-width form (U+FF1B) here. Type ; in"},
          {"printf(\u201Ca\u201D);", "2:8: error: the code has a curly quote"},
          {"int x = 1; *out = \u0445;", "2:19: error: the code has a Cyrillic letter"},
          {"\xA0*out = 1;", "2:1: error: the code has the byte 0xA0 here, which is not UTF-8 but a non-breaking space"},
          {"#define\u00A0F(a)\u00A0\\\u00A0\n a\n*out = F(1);", "2:8: error: the code has a non-breaking space"}})
        EXPECT_THAT(error_in(body), HasSubstr(std::string("does not compile.\n") + scratch / "k.cl:" + words));
}

TEST_F(StrayLetters, AreHarmlessInCommentsAndStrings) {
    const std::string harmless = "// a\u00A0\u2013\n/* \xBE\xED\x95\\\n */ printf(\"\u201C\u00A0\\\"\u200B\");";
    EXPECT_EQ(error_in(harmless + " *out = 1;"), "accepted");
    EXPECT_THAT(error_in(harmless + " *out = nothing;"), Not(HasSubstr("the code has")));
}

TEST_F(StrayLetters, ANonBreakingSpaceThatCompilesIsStillNamed) {
    const KernelJob job = bind("kernel void k(global int* out) {\n\u00A0*out = 1;\n}", launch);
    ASSERT_EQ(job.inspection.diagnostics.size(), 1);
    EXPECT_EQ(job.inspection.diagnostics[0].line, 2);
    EXPECT_THAT(job.inspection.diagnostics[0].message, HasSubstr("non-breaking space"));
}

TEST_F(StrayLetters, AShiftJisCommentNeverHidesALine) {
    const std::string comment = "// \x94\xCD\x88\xCD\x95\\";
    EXPECT_THAT(error_in(comment + "\n*out = 1;"), HasSubstr("k.cl:2:9: error: this comment is not UTF-8"));
    EXPECT_THAT(error_in(comment + "\n*out = 1;"), Not(HasSubstr("\x94"))) << "the message itself is UTF-8";
    scratch.write("a.h", "\r\n" + comment + "\r\n#define N 1\r\n");
    EXPECT_THAT(error_in("*out = 1;", "#include \"a.h\"\n"), HasSubstr("a.h:2:9: error: this comment is not UTF-8"));
    EXPECT_THAT(error_in("printf(\"\x95\\\");"), HasSubstr("this string is not UTF-8"));
    EXPECT_EQ(error_in(comment + "\n\n*out = 1;"), "accepted");
    EXPECT_EQ(error_in("*out = 1; // 表\\\nmeant to go on"), "accepted");
}

}  // namespace
}  // namespace passlens
