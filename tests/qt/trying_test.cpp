#include <QtWidgets>

#include "images/image_writer.hpp"
#include "qt/window_fixture.hpp"
#include "support/oracle.hpp"
#include "system/text_file.hpp"
#include "tune/sweep_dialog.hpp"
#include "widgets/qt_image.hpp"
#include "widgets/qt_text.hpp"

namespace passlens {
namespace {

using testing::ElementsAre;

/// Variants, the sweep, the list of images, and the panel and strip that they stand by.
class Trying : public Window {
protected:
    void SetUp() override {
        Window::SetUp();
        open_image(image);
        type_into("passes", "1");
    }

    std::vector<std::string> rows_of(const QString& list) {
        const QAbstractItemModel* model = find<QListView>(list)->model();
        std::vector<std::string> texts(model->rowCount());
        for (int row = 0; std::string & text : texts) text = model->index(row++, 0).data().toString().toStdString();
        return texts;
    }

    /// Near its left end, or near its right.
    void click_row(const QString& name, int row, bool at_right = false) {
        settle();
        auto* list = find<QListView>(name);
        const QRect box = list->visualRect(list->model()->index(row, 0));
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                          {at_right ? box.right() - 10 : box.left() + 15, box.center().y()});
        settle();
    }

    testing::AssertionResult shows(const cv::Mat& input, const std::string& mask) {
        settle();
        return same_pixels(window.session().results().pixels, oracle(input, stage_from(mask)));
    }

    SweepTile* tile(int index) { return find<SweepTile>(QString("sweep tile %1").arg(index)); }

    cv::Mat image = noise(700, 500, CV_8UC3);
};

TEST_F(Trying, VariantsAreKeptRestoredRenamedRemovedAndSaved) {
    choose("preset", "Box");
    click("keep variant");
    EXPECT_FALSE(find<QWidget>("keep variant")->isEnabled());
    type_into("size", "5");
    click("keep variant");
    trigger("add sharpen");
    click("keep variant");
    EXPECT_THAT(rows_of("variants"), ElementsAre("size 3", "size 5", "size 5 + Sharpen"));
    click_row("variants", 0);
    EXPECT_TRUE(shows(image, "box:3"));
    trigger("Undo");
    EXPECT_EQ(window.session().project().stages.size(), 2);
    trigger("Previous variant");
    EXPECT_TRUE(shows(image, "box:5"));

    auto* chips = find<QListWidget>("variants");
    chips->editItem(chips->item(1));
    QTest::keyClicks(chips->findChild<QLineEdit*>(), "<b>Soft");
    QTest::keyClick(chips->findChild<QLineEdit*>(), Qt::Key_Return);
    click_row("variants", 2, true);
    EXPECT_THAT(rows_of("variants"), ElementsAre("size 3", "<b>Soft"));
    window.files().save_as(scratch / "a.passlens");
    settle();
    drop(scratch.write("other.passlens", "format = 1"));
    EXPECT_THAT(rows_of("variants"), ElementsAre());
    drop(scratch / "a.passlens");
    click_row("variants", 1);
    EXPECT_TRUE(shows(image, "box:5"));
}

TEST_F(Trying, EachResultOfASweepIsWhatTheWindowThenShows) {
    choose("preset", "Box");
    trigger("add sharpen");
    click("luminance");
    window.canvas().zoom_to_actual_size();
    const SweepDialog& sweep = window.tune().open_sweep();
    settle();
    choose("across", "Box: size");
    type_into("across count", "2");
    choose("down", "Sharpen: passes");
    settle();
    EXPECT_EQ(tile(3)->text(), "size 13, 2 passes");
    EXPECT_LT(sweep.part().area(), image.total());
    EXPECT_TRUE(sweep.part().contains({350, 250}));
    keep_screenshot("sweep");
    const Project before = window.session().project();
    for (int index = 0; index < 6; ++index) {
        const cv::Mat promised = from_qimage(tile(index)->picture());
        QTest::mouseClick(tile(index), Qt::LeftButton);
        settle();
        const Session& session = window.session();
        EXPECT_TRUE(same_pixels(promised, session.document().output(session.results().pixels).pixels(sweep.part())));
        EXPECT_EQ(session.project().stages[1].passes, 1 + index / 2);
    }
    click("Keep as a variant");
    EXPECT_EQ(window.session().project().variants.at(0).stages.at(0).mask.width, 13);
    for (int edits = 0; edits < 20 && window.session().project() != before; ++edits) trigger("Undo");
    EXPECT_EQ(window.session().project(), before);
}

TEST_F(Trying, ADragMovesTheSweepAndAppliesNothing) {
    window.canvas().zoom_to_actual_size();
    const SweepDialog& sweep = window.tune().open_sweep();
    settle();
    const cv::Rect part = sweep.part();
    QTest::mousePress(tile(1), Qt::LeftButton, {}, {20, 20});
    QTest::mouseMove(tile(1), {50, 20});
    QTest::mouseRelease(tile(1), Qt::LeftButton, {}, {50, 20});
    EXPECT_TRUE(shows(image, "binomial"));
    EXPECT_EQ(sweep.part(), part - cv::Point(30, 0));
    EXPECT_TRUE(same_pixels(from_qimage(tile(1)->picture()), oracle(image, stage_from("binomial:5"))(sweep.part())));
    click("remove stage");
    settle();
    EXPECT_THAT(text_of("sweep hint"), HasSubstr("nothing to vary"));
}

TEST_F(Trying, DroppedImagesAreListedAndPagedThroughWithTheFilterKept) {
    const cv::Mat pictures[] = {noise(30, 20, CV_8UC3, 1), noise(20, 30, CV_8UC1, 2), noise(9, 9, CV_8UC3, 3)};
    QList<QUrl> urls;
    for (const cv::Mat& picture : pictures) {
        const std::string path = scratch / fmt::format("{}.png", urls.size());
        write_image(path, {picture});
        urls << QUrl::fromLocalFile(qt(path));
    }
    QMimeData data;
    data.setUrls(urls);
    window.files().take(data);
    EXPECT_TRUE(shows(pictures[0], "binomial"));
    EXPECT_THAT(rows_of("images"), ElementsAre("in.tif\n700×500", "0.png\n30×20", "1.png\n20×30", "2.png\n9×9"));
    choose("preset", "Sharpen");
    trigger("Next image");
    EXPECT_TRUE(shows(pictures[1], "sharpen"));
    trigger("Undo");
    EXPECT_TRUE(shows(pictures[1], "binomial")) << "undo is for the filter";
    click_row("images", 1);
    EXPECT_TRUE(shows(pictures[0], "binomial"));

    window.files().save_as(scratch / "a.passlens");
    settle();
    EXPECT_THAT(read_text_file(scratch / "a.passlens", "project"), HasSubstr("    \"2.png\",\n"));
    drop(scratch.write("other.passlens", "format = 1"));
    fs::remove(scratch / "1.png");
    drop(scratch / "a.passlens");
    EXPECT_THAT(text_of("message"), HasSubstr("1.png"));
    EXPECT_EQ(rows_of("images").at(2), "1.png\nMissing");
    trigger("Next image");
    EXPECT_TRUE(shows(pictures[2], "binomial"));

    window.files().save();
    settle();
    drop(scratch.write("gone.passlens", "format = 1\nimage = '1.png'\nimages = ['1.png', '0.png']"));
    EXPECT_TRUE(same_pixels(window.session().results().input, pictures[0]));
}

TEST_F(Trying, TheFilmstripNamesStagesAndShrinksBesideAKernel) {
    trigger("add sharpen");
    type_into("passes", "3");
    EXPECT_THAT(rows_of("filmstrip"), ElementsAre("Input", "Binomial", "Sharpen 1", "2", "3"));
    EXPECT_LE(window.filmstrip().height(), 84);
    open_image(noise(20, 20, CV_8UC3));
    window.files().new_kernel();
    settle();
    EXPECT_EQ(window.filmstrip().height(), 32);
}

TEST_F(Trying, MoreOpensForASettingThatIsNotTheUsualOne) {
    EXPECT_FALSE(find<QWidget>("border")->isVisible());
    window.session().edit_stage([](Stage& stage) { stage.border = Border::zero; });
    EXPECT_TRUE(find<QWidget>("border")->isVisible());
    click("more");
    type_into("passes", "2");
    EXPECT_FALSE(find<QWidget>("border")->isVisible());
}

}  // namespace
}  // namespace passlens
