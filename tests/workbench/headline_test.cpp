#include "background/headline.hpp"

#include <gmock/gmock.h>

#include "background/diagnosis.hpp"
#include "programs/verdict.hpp"

namespace passlens {
namespace {

using enum Agreement;
using Checking = Grounds::Check;

Verdict picture_that(Agreement agreement, int64_t wrong = 620) {
    return {agreement, {agreement == equal ? 0 : wrong, agreement == rounding ? 1.0 : 51.0}, 1000};
}

Finding race_on_line(int line) {
    return {.across = Across::groups, .buffer = "a", .place = {"k.cl", line}, .layout = Layout{.pitch = 1}};
}

Finding overrun_on_line(int line) {
    return {.kind = FindingKind::out_of_bounds, .buffer = "in", .place = {"k.cl", line}};
}

Finding mere_note() {
    Finding note = race_on_line(3);
    note.excuse = Excuse::same_value;
    return note;
}

std::string marked_headline(const Grounds& grounds) {
    return headline_of(grounds).marked();
}

TEST(Headline, IsRightWhenThePictureMatchesAndNothingIsFound) {
    Grounds grounds{.picture = picture_that(equal), .check = Checking::finished};
    EXPECT_EQ(marked_headline(grounds), "✓ Right: every pixel matches the reference, and the check found no fault.");
    grounds.findings = {mere_note(), mere_note()};
    grounds.picture = picture_that(rounding);
    EXPECT_EQ(marked_headline(grounds),
              "≈ Right: rounding explains all errors, of up to 1, and the check found no fault, only 2 notes.");
    grounds = {.picture = picture_that(equal), .check = Checking::finished};
    grounds.picture->arithmetic_unchecked = true;
    EXPECT_EQ(marked_headline(grounds),
              "✓ Half checked: the check found no fault, but there is no filter to hold the arithmetic against.");
}

TEST(Headline, CallsAMatchLuckIfThereIsAFault) {
    Grounds grounds{.picture = picture_that(equal), .check = Checking::finished, .findings = {race_on_line(9)}};
    EXPECT_EQ(marked_headline(grounds),
              "✗ Right only by luck of the schedule. Stale read: \"a\" is read while another work-group writes it "
              "(line 9).");
    grounds.findings = {overrun_on_line(4)};
    EXPECT_EQ(marked_headline(grounds), "✗ Right only by luck. Out of bounds: \"in\" is read past its end (line 4).");
    grounds.picture.reset();
    EXPECT_EQ(marked_headline(grounds), "✗ Faulty. Out of bounds: \"in\" is read past its end (line 4).");
}

TEST(Headline, NamesThePassOfARaceOnlyWhereItsLineIsCertain) {
    Grounds grounds{.picture = picture_that(differs),
                    .check = Checking::finished,
                    .findings = {race_on_line(29)},
                    .overdue_pass = 2};
    EXPECT_EQ(
        marked_headline(grounds),
        "✗ Wrong: 62% of pixels. It reads pixels of pass 2 that another work-group has not written yet (line 29).");
    grounds.findings.push_back(race_on_line(40));
    EXPECT_THAT(marked_headline(grounds), testing::StartsWith("✗ Wrong: 62% of pixels. Stale read"));
}

TEST(Headline, GivesTheCauseOfAWrongPictureWithNoFault) {
    Grounds grounds{.picture = picture_that(differs, 3), .check = Checking::finished};
    EXPECT_EQ(marked_headline(grounds),
              "✗ Wrong: 3 of 1,000 pixels. The largest error is 51. No fault of memory or order explains it.");
    grounds.picture = picture_that(differs, 999);
    grounds.mistake = Cause{"bias", "The bias is 3, not 0."};
    EXPECT_EQ(marked_headline(grounds), "✗ Wrong: nearly all pixels. Likely cause: The bias is 3, not 0.");
}

TEST(Headline, SaysWhatIsMissing) {
    EXPECT_EQ(marked_headline({.picture = picture_that(equal), .check = Checking::unfinished, .obstacle = "Too long."}),
              "? Incomplete: the picture matches, but the check did not finish. Too long.");
    EXPECT_EQ(marked_headline({.check = Checking::finished, .obstacle = "It crashed."}),
              "? Incomplete: the check found no fault, but no picture was judged. It crashed.");
    EXPECT_EQ(marked_headline({.picture = picture_that(equal)}),
              "✓ Matches: every pixel matches the reference. One picture cannot rule out a race.");
    EXPECT_EQ(headline_of(ProgramCheck{.gaps = {"A library ran unseen."}}, picture_that(equal)).agreement, incomplete);

    Diagnosis refused{
        .inspection = {.diagnostics = {{"/a/k.cl", 2, 1, false, "unused"}, {"/a/k.cl", 6, 1, true, "oops"}}}};
    refused.note(InputError("It does not compile, at length."));
    EXPECT_EQ(refused.headline({}).marked(), "✗ It does not compile. k.cl, line 6: oops");
}

TEST(Headline, APassThatIsRightDoesNotMakeAWrongResultSoundRight) {
    const Diagnosis known{.comparison = Comparison{.verdict = picture_that(differs)},
                          .check = std::make_shared<Replay>()};
    const Snapshot input{.frame = 0, .comparison = Comparison{.verdict = picture_that(equal)}};
    EXPECT_THAT(known.headline(input).text, testing::StartsWith("Wrong: 62% of pixels in the result."));
}

void expect_no_more_than_is_known(const Grounds& grounds) {
    const Headline headline = headline_of(grounds);
    SCOPED_TRACE(headline.text);
    const auto says = [&](std::string_view words) { return headline.text.find(words) != std::string::npos; };
    const bool is_faulty = std::ranges::any_of(grounds.findings, &Finding::is_fault);
    const bool is_clean = grounds.check == Checking::finished && !is_faulty;
    const bool matches = grounds.picture && grounds.picture->matches();
    const bool is_wrong = grounds.picture && grounds.picture->agreement == differs;
    EXPECT_EQ(says("Right") && !says("luck"), matches && is_clean && !grounds.picture->arithmetic_unchecked);
    EXPECT_EQ(says("Wrong"), is_wrong);
    EXPECT_EQ(headline.agreement == differs, is_wrong || is_faulty);
    EXPECT_EQ(headline.agreement == equal || headline.agreement == rounding,
              matches && !is_faulty && (is_clean || grounds.check == Checking::none));
    EXPECT_TRUE(is_clean || !(says("no fault") || says("No fault")));
    EXPECT_FALSE(says("Clean") || says("Differs"));
    if (says("Right") || says("Wrong") || says("Faulty") || says("no fault")) {
        EXPECT_EQ(says("guessed launch"), grounds.is_guessed);
    }
}

TEST(Headline, NoPairingSoundsMoreCertainThanItsChecks) {
    std::vector<std::optional<Verdict>> pictures{std::nullopt};
    for (const Agreement agreement : {equal, rounding, differs, incomplete})
        for (const bool unchecked : {false, true})
            pictures.emplace_back(picture_that(agreement))->arithmetic_unchecked = unchecked;
    const std::vector<Finding> lists[] = {{}, {mere_note()}, {race_on_line(9)}, {overrun_on_line(4), mere_note()}};
    for (const auto& picture : pictures)
        for (const auto check : {Checking::none, Checking::running, Checking::unfinished, Checking::finished})
            for (const auto& findings : lists)
                for (const bool is_guessed : {false, true})
                    expect_no_more_than_is_known(
                        {.picture = picture, .check = check, .findings = findings, .is_guessed = is_guessed});
}

}  // namespace
}  // namespace passlens
