#include <QtWidgets>

#include "lessons/claims.hpp"
#include "lessons/lesson_file.hpp"
#include "lessons/step_writer.hpp"
#include "qt/window_fixture.hpp"
#include "support/sanitized.hpp"
#include "widgets/code_view.hpp"

namespace passlens {
namespace {

using LessonsInWindow = Window;

TEST_F(LessonsInWindow, NothingGivesTheAnswerAwayAndOneKeyResets) {
    trigger("Built-in lessons");
    choose("lesson step", "Three calls in one kernel");
    QTest::qWait(1500);
    EXPECT_THAT(text_of("lesson words"), HasSubstr("Is that three passes?"));
    EXPECT_THAT(text_of("verdict"), HasSubstr("hidden"));
    EXPECT_EQ(window.canvas().panes().size(), 1U);
    EXPECT_EQ(find<QListWidget>("findings")->count(), 0);
    keep_screenshot("lesson-asked");
    click("lesson next");
    settle();
    EXPECT_THAT(text_of("verdict"), HasSubstr("Wrong"));
    EXPECT_GT(find<QListWidget>("findings")->count(), 0);
    keep_screenshot("lesson-shown");

    const std::string posed = window.session().document().kernel_text;
    QTest::keyClicks(find<CodeView>("source")->focusProxy(), "oops ");
    settle();
    EXPECT_THAT(text_of("verdict"), HasSubstr("does not compile"));
    answer(QMessageBox::Cancel);
    click("lesson next");
    EXPECT_THAT(window.session().document().kernel_text, HasSubstr("oops"));
    trigger("Reset the step");
    EXPECT_EQ(window.session().document().kernel_text, posed);
    EXPECT_THAT(text_of("verdict"), HasSubstr("hidden"));
}

TEST_F(LessonsInWindow, ARealProgramShowsItsFindingAndItsPictureOnceRevealed) {
    if (is_sanitized) GTEST_SKIP();
    trigger("Built-in lessons");
    choose("lesson step", "how many bytes?");
    EXPECT_THAT(find<CodeView>("lesson program")->text(), HasSubstr("in.rows * in.cols;"));
    EXPECT_EQ(text_of("lesson findings"), "");
    click("lesson next");
    settle();
    EXPECT_THAT(text_of("lesson findings"), HasSubstr("Line 13: Out of bounds"));
    const cv::Mat saved = window.session().results().pixels;
    ASSERT_EQ(saved.size(), cv::Size(128, 96));
    EXPECT_EQ(cv::norm(saved.rowRange(0, 76), 255 - window.session().results().input.rowRange(0, 76)), 0);
    EXPECT_EQ(cv::countNonZero(saved.rowRange(77, 96)), 0);
    keep_screenshot("lesson-program");
}

TEST_F(LessonsInWindow, ALessonNeverTakesOverTheProjectsFile) {
    window.files().save_as(scratch / "mine.passlens");
    settle();
    trigger("Built-in lessons");
    EXPECT_TRUE(window.files().project_path().empty());
    drop(scratch / "mine.passlens");
    EXPECT_EQ(text_of("lesson words"), "");
    EXPECT_THAT(text_of("verdict"), HasSubstr("Equal"));
}

TEST_F(LessonsInWindow, TheMemoryViewShowsACopyThatIsRefused) {
    trigger("Built-in lessons");
    choose("lesson step", "Both in bytes");
    click("lesson next");
    settle();
    ASSERT_EQ(window.canvas().panes().size(), 2U);
    // The image has 64 rows, of 104 pixels on the host and 128 cells on the device.
    const cv::Mat host = window.canvas().panes()[0].picture.pixels;
    EXPECT_EQ(host.at<cv::Vec3b>(64, 103), cv::Vec3b(255, 80, 0));
    EXPECT_NE(host.at<cv::Vec3b>(63, 103), cv::Vec3b(255, 80, 0));
    EXPECT_EQ(window.canvas().panes()[1].boxes.at(0).rect.width, 104);
    EXPECT_EQ(host.cols, 128);
    keep_screenshot("lesson-memory");
}

TEST_F(LessonsInWindow, WhatIsOnScreenBecomesAStepThatRunsFromAnotherFolder) {
    open_image(noise(40, 30, CV_8U));
    const std::string lesson = scratch.write("made/x", "") + "ö.lesson";
    append_step(lesson, StepDraft(window.viewer(), {}));
    drop(PASSLENS_SOURCES "/tests/cases/projects/no-barrier.cl");
    choose("schedule", "reverse");
    click_pixel({5, 6});
    StepDraft draft(window.viewer(), cv::Rect(1, 2, 20, 10));
    draft.version.question = "\"Why\"\n[[step]] \\?";
    append_step(lesson, draft);

    fs::rename(scratch / "made", scratch / "handed on");
    fs::remove(scratch / "in.tif");
    const Course course = read_course(scratch / "handed on");
    ASSERT_EQ(course.lessons.at(0).steps.size(), 2U);
    const Version& saved = course.lessons[0].steps[1].versions[0];
    EXPECT_EQ(saved.question, draft.version.question);
    EXPECT_THAT(saved.claims, testing::IsSupersetOf({"differs", "stale-read"}));
    EXPECT_EQ(std::tuple(saved.staging.order.schedule, saved.staging.view.picked, saved.staging.view.framed),
              std::tuple(Schedule::reverse, cv::Point(5, 6), cv::Rect(1, 2, 20, 10)));
    EXPECT_THAT(rehearse(course, 0, "cpu"), testing::IsEmpty());
    answer(QMessageBox::Discard);
    drop(scratch / "handed on");
    EXPECT_EQ(find<QComboBox>("lesson step")->count(), 2);
}

}  // namespace
}  // namespace passlens
