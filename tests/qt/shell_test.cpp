#include <QtWidgets>

#include "guide/manual.hpp"
#include "images/image_writer.hpp"
#include "qt/window_fixture.hpp"
#include "start/examples.hpp"

namespace passlens {
namespace {

using Shell = Window;

TEST_F(Shell, EachExampleOpensInItsModeAndIsNoWorkToLose) {
    for (const Example& example : built_in_examples()) {
        trigger("Start page");
        settle();
        EXPECT_FALSE(find<QAction>("Fit")->isEnabled());
        EXPECT_TRUE(find<ExampleTile>(example.title)->has_picture()) << example.title;
        click(example.title);
        settle();
        EXPECT_TRUE(window.shows_pictures()) << example.title;
        EXPECT_EQ(window.mode(), example.mode) << example.title;
        EXPECT_EQ(window.session().diagnosis().check && window.session().diagnosis().check->has_faults(),
                  example.mode == Mode::debug)
            << example.title;
        EXPECT_FALSE(window.files().has_unsaved_changes()) << example.title;
    }
}

TEST_F(Shell, ARecentFileLeavesTheStartPageEvenIfItIsOpenAlready) {
    open_image(noise(20, 10, CV_8U));
    trigger("Start page");
    settle();
    click(QString::fromStdString(scratch / "in.tif"));
    settle();
    EXPECT_TRUE(window.shows_pictures());
    EXPECT_THAT(find<QToolButton>("input settings")->text().toStdString(), HasSubstr("20×10 gray 8-bit"));
}

TEST_F(Shell, DebugShowsItsDoorUntilThereIsAKernel) {
    trigger("Debug");
    settle();
    EXPECT_FALSE(find<QWidget>("Open a photo…")->isVisible());
    EXPECT_FALSE(find<QAction>("Close kernel")->isEnabled());
    click("New");
    settle();
    EXPECT_TRUE(find<QWidget>("source")->isVisible());
    EXPECT_TRUE(find<QAction>("Debug")->isChecked());
    trigger("Close kernel");
    EXPECT_EQ(window.mode(), Mode::tune);
}

TEST_F(Shell, ThePaletteRunsWhatIsTypedAndOffersNothingThatDoesNotApply) {
    trigger("Find a command…");
    type_into("command", "close kern");
    EXPECT_EQ(find<QTreeWidget>("commands")->topLevelItemCount(), 0);
    type_into("command", "view BRIGHT");
    QTest::keyClick(find<QWidget>("command"), Qt::Key_Return);
    settle();
    EXPECT_EQ(window.viewer().view().look.exposure, 0.5);
}

TEST_F(Shell, NoKeyIsTakenTwiceAndEachIsListed) {
    trigger("Keys");
    QStringList listed;
    for (const QLabel* label : find<QDialog>("keys")->findChildren<QLabel*>()) listed << label->text();
    std::set<QKeySequence> taken;
    for (const QAction* action : window.actions()) {
        for (const QKeySequence& key : action->shortcuts())
            EXPECT_TRUE(taken.insert(key).second) << key.toString().toStdString();
        EXPECT_TRUE(action->shortcut().isEmpty() || listed.contains(action->iconText()))
            << action->text().toStdString();
    }
}

TEST_F(Shell, AFoldedPanelGivesItsRoomToThePicturesAndIsRemembered) {
    const int before = window.canvas().width();
    trigger("Left panel");
    settle();
    EXPECT_GT(window.canvas().width(), before + 200);
    MainWindow next("cpu");
    next.set_mode(Mode::tune);
    EXPECT_EQ(next.floor().berth(Workspace::Berth::left).shown(), nullptr);
    trigger("Left panel");
    settle();
    EXPECT_EQ(window.canvas().width(), before);
}

TEST(Manual, HoldsEveryPageAndFollowsLinksToHeadings) {
    Manual manual(nullptr);
    manual.setAttribute(Qt::WA_DeleteOnClose, false);
    manual.show();
    EXPECT_EQ(manual.findChild<QListWidget*>()->count(), QDir(PASSLENS_SOURCES "/docs").entryList({"*.md"}).size());
    manual.follow(QUrl("masks.md#notations"));
    auto* page = manual.findChild<QTextBrowser*>();
    EXPECT_EQ(page->cursorForPosition({40, 8}).block().text().toStdString(), "Notations");
}

}  // namespace
}  // namespace passlens
