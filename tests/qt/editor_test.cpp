#include <QtWidgets>
#include <random>

#include "qt/window_fixture.hpp"
#include "widgets/code_view.hpp"
#include "widgets/qt_text.hpp"

namespace passlens {
namespace {

class CodeEditing : public testing::Test {
protected:
    void SetUp() override {
        code.resize(500, 400);
        code.show();
        code.activateWindow();
        code.setFocus();
        ASSERT_TRUE(QTest::qWaitForWindowActive(&code));
    }

    static void press(const char* keys) { QTest::keySequence(QApplication::focusWidget(), QKeySequence(keys)); }
    static void type(const QString& text) {
        for (const QChar letter : text)
            if (letter == '\n')
                QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
            else
                QTest::keyClick(QApplication::focusWidget(), letter.toLatin1());
    }

    CodeView code{"code"};
};

TEST_F(CodeEditing, TabIndentsASelectionAndShiftTabTakesItBack) {
    code.show_text("a;\n\nb;\nc;\n");
    press("Shift+Down, Shift+Down, Shift+Down, Tab");
    EXPECT_EQ(code.text(), "    a;\n\n    b;\nc;\n");
    press("Shift+Tab, Ctrl+Home, Shift+Right, Tab");
    EXPECT_EQ(code.text(), "    a;\n\nb;\nc;\n");
}

TEST_F(CodeEditing, NewLinesFollowTheBlockAndTheFilesOwnWays) {
    code.show_text("f() {\r\n\tg();\r\n}");
    press("End");
    type("\nif (x) {\ny;\n}");
    EXPECT_EQ(code.text(), "f() {\r\n\tif (x) {\r\n\t\ty;\r\n\t}\r\n\tg();\r\n}");
}

TEST_F(CodeEditing, CommentsComeAndGo) {
    const std::string text = "  a;\n\n    // b\n";
    code.show_text(text);
    press("Ctrl+A, Ctrl+/");
    EXPECT_EQ(code.text(), "  // a;\n\n  //   // b\n");
    press("Ctrl+/");
    EXPECT_EQ(code.text(), text);
}

TEST_F(CodeEditing, ABuiltInIsCompletedButNotInAComment) {
    type("get_gro\n(0); // get_gro\n");
    EXPECT_EQ(code.text(), "get_group_id(0); // get_gro\n");
}

TEST_F(CodeEditing, FindsAndReplacesAsOneEdit) {
    code.show_text("sum = Sum + sums;");
    int edits = 0;
    QObject::connect(&code, &CodeView::edited, [&] { ++edits; });
    press("Ctrl+H");
    type("sum\n");
    EXPECT_EQ(code.findChild<QLabel*>("matches")->text(), "2 of 3");
    press("Shift+F3, Shift+F3");
    EXPECT_EQ(code.findChild<QLabel*>("matches")->text(), "3 of 3");
    code.findChild<QAbstractButton*>("Whole words only")->click();
    code.findChild<QLineEdit*>("replace with")->setText("sum sum");
    code.findChild<QAbstractButton*>("Replace all")->click();
    QApplication::processEvents();
    EXPECT_EQ(code.text(), "sum sum = sum sum + sums;");
    EXPECT_EQ(edits, 1);
    press("Ctrl+F, Esc");
    EXPECT_FALSE(code.findChild<QLineEdit*>("find")->isVisible());
    EXPECT_TRUE(code.hasFocus());
}

TEST_F(CodeEditing, NoKeyChangesWhatIsReadOnly) {
    code.setReadOnly(true);
    code.show_text("a\nb\n");
    press("Ctrl+A, Ctrl+/, Ctrl+X, Return");
    type("x}");
    press("Ctrl+A, Ctrl+C");
    EXPECT_EQ(code.text(), "a\nb\n");
    EXPECT_EQ(QApplication::clipboard()->text(), "a\nb\n");
}

TEST_F(CodeEditing, AnyBytesSurviveBeingShownAndTypedAfter) {
    const std::string pieces[] = {"a",    "\n",   "\r\n", "\r",     "\t",     {'\0'},
                                  "\xC3", "\xA9", "é",    "\uFEFF", "\u2029", "\U0010FE80"};
    std::mt19937 random(1);
    for (int round = 0; round < 300; ++round) {
        std::string text;
        for (size_t count = random() % 8; count > 0; --count) text += pieces[random() % std::size(pieces)];
        code.show_text(text);
        press("Ctrl+End");
        type(";");
        ASSERT_EQ(code.text(), text + ";");
    }
}

class KernelEditing : public Window {
protected:
    CodeView& source() { return *find<CodeView>("source"); }

    std::string kernel = scratch.write("k.cl", R"(#include "./far.h"
kernel void k(global const uchar* in, global uchar* out, int width) {
    int at = get_global_id(1) * width + get_global_id(0);
    out[at] = far(in, at) / 2;
    out[at] += far(in, at) / 2;
})");
    std::string header = scratch.write(
        "far.h", std::string(200, '\n') + "uchar far(global const uchar* in, int at) { return in[at - 9]; }\n");
};

TEST_F(KernelEditing, AFindingInAHeaderOpensItsTabAndGoesWhenTheHeaderIsMended) {
    drop(kernel);
    const auto* tabs = find<QTabBar>("files");
    ASSERT_EQ(tabs->count(), 2);
    EXPECT_EQ(tabs->tabText(1), "far.h ●");
    EXPECT_EQ(source().notes().at(5).text, "This call leads to the finding on line 201 of far.h");
    window.viewer().change([](View& view) { view.finding = 0; });
    const auto* shown = find<CodeView>("header source");
    EXPECT_TRUE(shown->isVisible() && shown->isReadOnly() && shown->is_in_sight(201));
    EXPECT_THAT(shown->notes().at(201).text, testing::StartsWith("With the guessed launch: Out of bounds"));
    keep_screenshot("header");

    const std::string mended = "uchar far(global const uchar* in, int at) { return in[0]; }";
    fs::rename(scratch.write("new.h", mended), header);
    ASSERT_TRUE(QTest::qWaitFor([&] { return shown->text() == mended; }, 20'000));
    settle();
    EXPECT_EQ(tabs->tabText(1), "far.h");
}

TEST_F(KernelEditing, TypingIsOneStepOfTheWindowsHistoryAndFiresNoKeyOfTheWindow) {
    drop(kernel);
    window.activateWindow();
    source().setFocus();
    ASSERT_TRUE(QTest::qWaitForWindowActive(&window));
    const std::string before = source().text();
    QTest::keyClicks(source().focusProxy(), "/* e[g] */");
    EXPECT_EQ(window.session().document().kernel_text, "/* e[g] */" + before);
    EXPECT_EQ(window.viewer().view().look.exposure, 0);
    QTest::keyClick(source().focusProxy(), Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(source().text(), before);
}

}  // namespace
}  // namespace passlens
