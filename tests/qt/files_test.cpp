#include <QtWidgets>
#include <csignal>
#include <fstream>

#include "documents/recovery.hpp"
#include "files/tiff_bytes.hpp"
#include "images/image_writer.hpp"
#include "projects/project_file.hpp"
#include "qt/window_fixture.hpp"
#include "system/text_file.hpp"
#include "widgets/qt_text.hpp"

namespace passlens {
namespace {

class WindowFiles : public Window {
protected:
    const Project& project() { return window.session().project(); }

    /// Clicks the button of the offer that is shown, not of one that waits to be deleted.
    void take_offer(const QString& choice) {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        click(choice);
    }

    bool comes_to_have_drafts(size_t count) {
        return QTest::qWaitFor(
            [&] {
                std::error_code absent;
                return count == static_cast<size_t>(std::count_if(
                                    fs::directory_iterator(scratch / "drafts", absent), {},
                                    [](const fs::path& folder) { return fs::exists(folder / "work.toml"); }));
            },
            60'000);
    }
};

TEST_F(WindowFiles, APageIsChosenUndoneAndSaved) {
    EXPECT_EQ(text_of("pages"), "");
    drop(scratch.write("a.tif", tiff_bytes({{1, 1, 1, 8, {"a"}}, {2, 1, 1, 8, {"bc"}}})));
    EXPECT_EQ(text_of("pages"), "of 2");
    type_into("page", "2\r");
    settle();
    EXPECT_TRUE(same_pixels(window.session().results().input, (cv::Mat_<uchar>(1, 2) << 'b', 'c')));
    window.files().save_as(scratch / "a.passlens");
    settle();
    EXPECT_EQ(read_project(scratch / "a.passlens").page, 2);
    trigger("Undo");
    EXPECT_EQ(find<QSpinBox>("page")->value(), 1);
}

TEST_F(WindowFiles, AMissingImageAndKernelAreLocated) {
    const std::string text = "format = 1\nimage = 'gone.png'\n[[stage]]\nmask = '2'\n[kernel]\nfile = 'gone.cl'";
    const std::string path = scratch.write("a.passlens", text);
    const std::string kernel = scratch.write("moved/k.cl", "kernel void k(global uchar* out) {}");
    write_image(scratch / "moved/a.png", {noise(8, 8, CV_8U)});
    drop(path);
    EXPECT_THAT(text_of("missing file"), HasSubstr("gone.png"));
    keep_screenshot("missing-image");
    reply_to([&] { take_offer("Locate…"); }, scratch / "moved/a.png");
    reply_to([&] { take_offer("Locate…"); }, kernel);
    EXPECT_TRUE(same_pixels(window.session().document().picture->pixels, noise(8, 8, CV_8U)));
    EXPECT_TRUE(window.isWindowModified());
    EXPECT_EQ(read_text_file(path, "project"), text);
    trigger("Save project");
    settle();
    EXPECT_EQ(read_project(path).image, scratch / "moved/a.png");
    EXPECT_EQ(read_project(path).kernel->file, kernel);
}

TEST_F(WindowFiles, ANewerProjectIsNotAdoptedAndSoNeverRewritten) {
    const std::string path = scratch.write("a.passlens", "format = 2");
    drop(path);
    EXPECT_THAT(text_of("message"), HasSubstr("Update passlens"));
    reply_to([&] { trigger("Save project"); }, scratch / "b.passlens");
    EXPECT_EQ(read_text_file(path, "project"), "format = 2");
}

TEST_F(WindowFiles, ADraftIsKeptOnlyWhileWorkIsUnsaved) {
    std::optional<Recovery> recovery(std::in_place, window.files(), scratch / "drafts");
    type_into("passes", "9");
    ASSERT_TRUE(comes_to_have_drafts(1));
    fs::copy(scratch / "drafts", scratch / "as a crash leaves it", fs::copy_options::recursive);
    EXPECT_EQ(Draft::claim_abandoned(scratch / "as a crash leaves it")->restore().project, project());
    window.files().save_as(scratch / "a.passlens");
    EXPECT_TRUE(comes_to_have_drafts(0));
    type_into("passes", "8");
    ASSERT_TRUE(comes_to_have_drafts(1));
    recovery.reset();
    EXPECT_TRUE(fs::is_empty(scratch / "drafts"));
}

TEST_F(WindowFiles, AbandonedDraftsAreOfferedInTurn) {
    const Document work = load_document({.stages = {stage_from("1 2 3", 7)}});
    for (int crash = 0; crash < 2; ++crash) Draft(scratch / "drafts").store(work, scratch / "a.passlens");
    const Recovery recovery(window.files(), scratch / "drafts");
    QCoreApplication::processEvents();
    EXPECT_THAT(text_of("recovery"), HasSubstr("a.passlens"));
    take_offer("Discard");
    EXPECT_EQ(project(), starting_project());
    take_offer("Restore");
    settle();
    EXPECT_EQ(project(), work.project);
    EXPECT_EQ(window.files().project_path(), scratch / "a.passlens");
    EXPECT_TRUE(window.isWindowModified());
    EXPECT_TRUE(comes_to_have_drafts(1)) << "the restored work is still unsaved";
    EXPECT_FALSE(Draft::claim_abandoned(scratch / "drafts"));
}

TEST_F(WindowFiles, NanIsNamedAndTheRestIsFiltered) {
    cv::Mat image = noise(40, 40, CV_32F);
    image.at<float>(0) = NAN;
    open_image(image);
    EXPECT_THAT(text_of("message"), HasSubstr("1 sample of NaN or infinity"));
    EXPECT_TRUE(cv::checkRange(window.session().results().pixels.rowRange(5, 40)));
}

TEST_F(WindowFiles, AKilledWorkerIsNamedAndTheNextEditRuns) {
    trigger("New kernel");
    settle();
    const auto append = [&](const std::string& text) {
        window.session().edit([&](Document& document) { document.kernel_text += text; });
        settle();
    };
    for (const fs::path& thread : fs::directory_iterator("/proc/self/task")) {
        std::ifstream children(thread / "children");
        for (pid_t child = 0; children >> child;) kill(child, SIGKILL);
    }
    append("\n");
    EXPECT_THAT(text_of("verdict") + text_of("diagnosis"), HasSubstr("Killed"));
    append("\n");
    EXPECT_THAT(text_of("verdict"), HasSubstr("no fault"));
}

TEST_F(WindowFiles, TextFromAKernelIsNeverTakenForMarkup) {
    const auto count_and_check = [&] {
        int shown = 0;
        for (const QWidget* widget : window.findChildren<QWidget*>()) {
            EXPECT_FALSE(widget->toolTip().contains("<b>evil")) << widget->toolTip().toStdString();
            const auto* label = qobject_cast<const QLabel*>(widget);
            if (!label || !label->text().contains("<b>evil")) continue;
            EXPECT_EQ(label->textFormat(), Qt::PlainText) << label->text().toStdString();
            ++shown;
        }
        return shown;
    };
    for (const char* source : {"#error <b>evil",
                               "kernel void k(global uchar* out) { out[0] = get_global_id(0); /* <b>evil */ "
                               "printf(\"<b>evil\"); }"}) {
        drop(scratch.write("<b>evil.cl", source));
        EXPECT_GT(count_and_check(), 0) << source;
    }
    drop(scratch.write("<b>evil.passlens", "format = 1\nimage = '<b>evil'"));
    EXPECT_GT(count_and_check(), 1);
}

}  // namespace
}  // namespace passlens
