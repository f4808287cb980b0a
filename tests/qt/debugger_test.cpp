#include <QtWidgets>

#include "base/text.hpp"
#include "filter/samples.hpp"
#include "projects/project_file.hpp"
#include "qt/window_fixture.hpp"
#include "support/oracle.hpp"
#include "system/text_file.hpp"
#include "widgets/code_view.hpp"
#include "widgets/qt_text.hpp"

namespace passlens {
namespace {

using testing::AllOf;

const std::string examples = PASSLENS_SOURCES "/tests/cases/projects/";

class Debugger : public Window {
protected:
    void SetUp() override {
        Window::SetUp();
        open_image(image);
    }

    std::string copy_of(const std::string& name) {
        return scratch.write(name, read_text_file(examples + name, "example"));
    }

    void click_finding(const QString& words) {
        auto* list = find<QListWidget>("findings");
        const auto rows = list->findItems(words, Qt::MatchContains);
        ASSERT_FALSE(rows.empty()) << words.toStdString();
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(rows[0]).center());
    }

    QTreeWidgetItem* launch_row(const QString& label) {
        return find<QTreeWidget>("launch")->findItems(label, Qt::MatchEndsWith | Qt::MatchRecursive).at(0);
    }

    void type_in_launch(const QString& label, const QString& text) {
        auto* tree = find<QTreeWidget>("launch");
        tree->editItem(launch_row(label), 1);
        QWidget* editor = tree->itemWidget(launch_row(label), 1);
        QTest::keyClick(editor, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(editor, text);

        const Project before = window.session().project();
        QTest::keyClick(editor, Qt::Key_Return);
        ASSERT_TRUE(QTest::qWaitFor([&] { return window.session().project() != before; }));
        settle();
    }

    CodeView& source() { return *find<CodeView>("source"); }

    cv::Mat image = converted(sample_image("chart", {200, 150}), Channels::gray, Depth::keep);
};

TEST_F(Debugger, LeadsFromADroppedKernelToItsCauseAndThenToACleanOne) {
    drop(copy_of("tiled.cl"));
    choose("entry", "three_calls");
    choose("preset", "Box");
    type_into("passes", "3");
    settle();
    EXPECT_THAT(text_of("verdict"), AllOf(HasSubstr("Differs"), HasSubstr("Faulty")));
    EXPECT_THAT(window.canvas().panes()[1].title, HasSubstr("Replay"));
    EXPECT_EQ(find<QListView>("filmstrip")->model()->rowCount(), 4)
        << "the input and the three passes inside the kernel";
    keep_screenshot("differs");

    click_finding("while another work-group writes");
    EXPECT_TRUE(source().notes().at(9).is_lit && source().notes().at(17).is_lit);
    // Group (2, 2) writes columns 33 to 48. One group at a time, its right-hand neighbour has not run yet.
    const cv::Point pixel(48, 40);
    const cv::Vec3b shown = on_screen(1).at<cv::Vec3b>(pixel);
    EXPECT_GT(shown[1], shown[0] + 150) << "marked in green";
    click_pixel(pixel);
    const int input_value = image.at<uchar>(39, 49);
    const int second_pass_value = oracle(image, stage_from("box", 2)).at<uchar>(39, 49);
    ASSERT_NE(input_value, second_pass_value);
    EXPECT_THAT(text_of("writer"),
                AllOf(HasSubstr("work-item (15, 7) of group (2, 2)"), HasSubstr("line 17"),
                      HasSubstr(fmt::format("should be {}.", oracle(image, stage_from("box", 3)).at<uchar>(pixel)))));
    EXPECT_THAT(text_of("reason"),
                AllOf(HasSubstr("older pass: the neighbouring group (3, 2) had not yet written pass 2"),
                      HasSubstr("through lMem"),
                      HasSubstr(fmt::format("It read {} in place of {}", input_value, second_pass_value))));
    auto* taps = find<QTableWidget>("taps");
    ASSERT_EQ(std::pair(taps->rowCount(), taps->columnCount()), std::pair(3, 3));
    EXPECT_EQ(taps->item(0, 2)->text().toStdString(), fmt::format("{} ≠ {}\ninput", input_value, second_pass_value));
    keep_screenshot("history");
    QTest::mouseClick(taps->viewport(), Qt::LeftButton, {}, taps->visualItemRect(taps->item(0, 0)).center());
    settle();
    EXPECT_THAT(text_of("writer"), HasSubstr("Pixel (47, 39) of pass 2"));
    click("Back");
    settle();
    EXPECT_THAT(text_of("writer"), HasSubstr("Pixel (48, 40) of pass 3"));

    choose("entry", "one_pass");
    settle();
    EXPECT_THAT(text_of("Fill the outer ring"),
                HasSubstr("The interior is right, but the outer ring is never written"));
    keep_screenshot("ring");
    click("use Fill the outer ring");
    settle();
    EXPECT_THAT(text_of("verdict"), AllOf(HasSubstr("Equal"), HasSubstr("Clean")));
    EXPECT_TRUE(same_pixels(window.session().results().pixels, oracle(image, stage_from("box", 3, Border::keep))));
}

TEST_F(Debugger, BothCuresAreTriedAndCanBeTaken) {
    drop(copy_of("tiled.cl"));
    type_into("passes", "3");
    choose("border", "keep");
    choose("entry", "three_calls_with");
    settle();
    for (const char* cure : {"A launch a pass", "A widened halo"})
        EXPECT_THAT(text_of(cure), AllOf(HasSubstr("Equal"), HasSubstr("Clean"), HasSubstr(" ms (")));
    const auto& remedies = window.session().diagnosis().remedies;
    EXPECT_TRUE(remedies.at(0).is_own_code && !remedies.at(1).is_own_code);
    click("copy host of A launch a pass");
    EXPECT_THAT(QApplication::clipboard()->text().toStdString(),
                AllOf(HasSubstr("\"one_pass\""), HasSubstr("std::swap")));
    trigger("Pin the result");
    click("use A widened halo");
    settle();
    EXPECT_THAT(text_of("verdict"), HasSubstr("Equal"));
    EXPECT_THAT(find<CodeView>("pinned source")->text(), HasSubstr("three_calls"));
    EXPECT_THAT(window.canvas().panes()[0].source, HasSubstr("three_calls_with_barriers"));
    keep_screenshot("two-versions");
    window.files().save_as(scratch / "mended.passlens");
    settle();
    EXPECT_EQ(read_text_file(scratch / "tiled.cl", "kernel"), read_text_file(examples + "tiled.cl", "kernel"));
    EXPECT_THAT(load_document(read_project(scratch / "mended.passlens")).kernel_text, HasSubstr("all_passes"));
}

TEST_F(Debugger, ThePlaybackFillsTheBuffersAndTheScheduleChangesTheDamage) {
    copy_of("tiled.cl");
    drop(copy_of("three-calls-with-barriers.passlens"));
    open_image(image);
    const cv::Mat serial = window.session().results().pixels;
    click("watch");
    ASSERT_TRUE(QTest::qWaitFor([&] { return window.viewer().playback()->position() >= 2; }));
    click("watch");
    window.viewer().seek(1);
    click("Step ▶");
    EXPECT_THAT(text_of("step caption"), AllOf(HasSubstr("group (0, 0) writes pass 2 to a"), HasSubstr("stale reads")));
    EXPECT_FALSE(window.canvas().panes()[1].overlay.empty());
    EXPECT_EQ(window.canvas().panes()[1].boxes.back().rect, cv::Rect(2, 2, 16, 16));
    QTest::keyClick(find<QSlider>("step"), Qt::Key_End);
    EXPECT_TRUE(same_pixels(window.canvas().panes()[1].picture.pixels, serial));
    QTest::keyClick(find<QSlider>("step"), Qt::Key_Home);
    EXPECT_TRUE(same_pixels(window.canvas().panes()[1].picture.pixels, image));

    choose("schedule", "gpu");
    settle();
    window.viewer().seek(window.viewer().playback()->end() / 2);
    keep_screenshot("playback");
    click("Done");
    const cv::Mat drifting = window.session().results().pixels;
    EXPECT_FALSE(same_pixels(drifting, serial));
    choose("group size", "8");
    settle();
    EXPECT_EQ(window.session().diagnosis().story->grid()->cell, cv::Size(8, 8));
    choose("schedule", "lockstep");
    settle();
    EXPECT_THAT(text_of("verdict"), AllOf(HasSubstr("Faulty"), HasSubstr("happened to match")));
}

TEST_F(Debugger, AKernelFromAFileReachesTheDeviceOnlyWithLeave) {
    drop(copy_of("direct.cl"));
    EXPECT_FALSE(window.session().diagnosis().on_device);
    answer(QMessageBox::No);
    choose("venue", "real device");
    settle();
    EXPECT_FALSE(window.session().diagnosis().on_device);
    answer(QMessageBox::Yes);
    click("Run 20 times");
    settle();
    EXPECT_THAT(window.canvas().panes()[1].title, HasSubstr("Real device"));
    click("Run 20 times");
    settle();
    EXPECT_THAT(text_of("more findings"), HasSubstr("All 20 runs"));
    drop(copy_of("no-barrier.cl"));
    EXPECT_FALSE(window.session().diagnosis().on_device);
}

TEST_F(Debugger, TypingRerunsAndNeitherACrashNorALoopLosesWork) {
    trigger("New kernel");
    settle();
    EXPECT_THAT(text_of("verdict"), AllOf(HasSubstr("Equal"), HasSubstr("Clean")));
    const auto type_at_line_six = [&](const QString& text) {
        source().put_cursor_on(6);
        QTest::keyClick(source().focusProxy(), Qt::Key_End, Qt::ShiftModifier);
        QTest::keyClicks(source().focusProxy(), text);
    };
    type_at_line_six("oops;");
    settle();
    EXPECT_THAT(source().notes().at(6).text, HasSubstr("undeclared identifier 'oops'"));
    EXPECT_THAT(text_of("verdict"), HasSubstr("does not compile"));

    type_at_line_six("out[1L << 38] = 0;");
    settle();
    EXPECT_THAT(text_of("diagnosis"), HasSubstr("crashed"));
    EXPECT_THAT(source().notes().at(6).text, HasSubstr("Out of bounds"));

    type_at_line_six("while (*(volatile global uchar*)in < 999);");
    ASSERT_TRUE(QTest::qWaitFor([&] { return window.session().diagnosis().kernel != nullptr; }, 60'000));
    click("Stop");
    EXPECT_TRUE(window.is_at_rest());
    EXPECT_THAT(text_of("verdict"), HasSubstr("Stopped"));
    EXPECT_THAT(window.session().document().kernel_text, HasSubstr("< 999"));
    type_at_line_six(" ");
    settle();
    EXPECT_THAT(text_of("verdict"), HasSubstr("Equal"));
}

TEST_F(Debugger, TheLaunchIsEditedInAFormThatNamesMistakesInPlace) {
    drop(copy_of("tiled.cl"));
    window.floor().show_panel("Launch");
    EXPECT_TRUE(launch_row("global")->font(1).italic());
    EXPECT_EQ(launch_row("global")->text(2), "= 208, 160");
    type_in_launch("global", "width, height");
    EXPECT_FALSE(launch_row("global")->font(1).italic());
    EXPECT_THAT(text_of("launch mistake"), HasSubstr("no multiple"));
    trigger("Undo");
    type_in_launch("kernelSize", "mask_widht");
    EXPECT_THAT(launch_row("kernelSize")->text(2).toStdString(), HasSubstr("unknown word"));
    keep_screenshot("launch");
    type_in_launch("kernelSize", "2 * radius + 1");
    EXPECT_EQ(text_of("launch mistake"), "");
    EXPECT_THAT(find<CodeView>("host code")->text(),
                HasSubstr("setArg(5, cl_int(3));  // kernelSize = 2 * radius + 1"));
}

TEST_F(Debugger, RemovingFromAFormThatIsOutOfDateDoesNothing) {
    drop(copy_of("tiled.cl"));
    window.floor().show_panel("Launch");
    click("Add launch");
    find<QTreeWidget>("launch")->setCurrentItem(launch_row("Launch 2"));
    window.session().guess_launch("one_pass");
    find<QAbstractButton>("Remove selected")->click();
    settle();
    EXPECT_EQ(window.session().project().kernel->entries(), std::vector<std::string>{"one_pass"});
}

TEST_F(Debugger, FollowsAFileThatIsEditedElsewhere) {
    const std::string path = copy_of("no-barrier.cl");
    drop(path);
    trigger("First wrong pixel");
    settle();
    EXPECT_THAT(text_of("reason"), HasSubstr("No barrier stands between"));
    write_file(path, replaced(read_text_file(path, "kernel"), "    float sum",
                              "    barrier(CLK_LOCAL_MEM_FENCE);\n    float sum"));
    ASSERT_TRUE(QTest::qWaitFor([&] { return qt(source().text()).contains("barrier"); }, 20'000));
    settle();
    EXPECT_THAT(text_of("verdict"), HasSubstr("Clean"));
}

}  // namespace
}  // namespace passlens
