#include <QtWidgets>

#include "base/text.hpp"
#include "projects/project_file.hpp"
#include "qt/window_fixture.hpp"
#include "widgets/code_view.hpp"

namespace passlens {
namespace {

class WindowSaving : public Window {
protected:
    void save() {
        trigger("Save project");
        settle();
    }

    static std::string bytes_in(const std::string& file) { return read_file(file, "file", max_text_bytes); }

    const std::string mine =
        "# Mine\nformat = 1\nimage = 'sample:dot:8x8'\n[[stage]]\nmask = 'box'\npasses = 2 # few\n";
    const std::string path = scratch.write("a.passlens", mine);
};

TEST_F(WindowSaving, KeepsCommentsAndAsksBeforeOverwritingAnotherEditorsWork) {
    drop(path);
    for (const char* passes : {"3", "4"}) {
        type_into("passes", passes);
        save();
        EXPECT_EQ(bytes_in(path), replaced(mine, "2", passes));
    }
    scratch.write("a.passlens", mine + "# Theirs\n");
    answer(QMessageBox::Cancel);
    save();
    EXPECT_EQ(bytes_in(path), mine + "# Theirs\n");
    answer(QMessageBox::SaveAll);
    save();
    EXPECT_EQ(bytes_in(path), mine + "# Theirs\n");
    const std::string copy = scratch / "a-2.passlens";
    EXPECT_EQ(bytes_in(copy), replaced(mine, "2", "4"));
    scratch.write("a-2.passlens", "# Theirs again");
    answer(QMessageBox::Save);
    save();
    EXPECT_EQ(bytes_in(copy), replaced(mine, "2", "4"));
}

TEST_F(WindowSaving, AKernelKeepsItsBytesAndIsNotWrittenOverUnseen) {
    const std::string source = "// \xBE\xED\xBB\xFD \xE2\x80\xA9\r\nkernel void k(global uchar* out) {}\r\n";
    const std::string kernel = scratch.write("k.cl", source);
    drop(path);
    drop(kernel);
    auto* editor = find<CodeView>("source")->focusProxy();
    QTest::keyClick(editor, Qt::Key_End, Qt::ControlModifier);
    QTest::keyClicks(editor, "// a");
    save();
    EXPECT_EQ(bytes_in(kernel), source + "// a");

    // With the same size and time, so that the window has not reloaded it.
    const auto time = fs::last_write_time(kernel);
    QTest::qWait(300);
    scratch.write("k.cl", source + "// b");
    fs::last_write_time(kernel, time);
    QTest::keyClicks(editor, "c");
    answer(QMessageBox::SaveAll);
    save();
    EXPECT_EQ(bytes_in(kernel), source + "// b");
    EXPECT_THAT(bytes_in(read_project(path).kernel->file), testing::EndsWith("// ac"));
}

}  // namespace
}  // namespace passlens
