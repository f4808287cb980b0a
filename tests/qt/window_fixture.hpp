#pragma once

#include <QMessageBox>
#include <QTest>

#include "shell/main_window.hpp"
#include "support/fixtures.hpp"
#include "widgets/qt_text.hpp"

namespace passlens {

/// The real window, driven by clicks and keys.
class Window : public testing::Test {
protected:
    void SetUp() override;

    template <typename Widget>
    Widget* find(const QString& name) {
        auto* widget = window.findChild<Widget*>(name);
        if (!widget) throw std::runtime_error("no widget " + name.toStdString());
        return widget;
    }

    /// Waits until the window is at rest.
    void settle();
    void open_image(const cv::Mat& image);
    void drop(const std::string& path);
    void type_into(const QString& name, const QString& text);
    void type_weight(int x, int y, const QString& text);
    void choose(const QString& name, const QString& item);
    void click(const QString& name);
    void trigger(const QString& action);
    std::string text_of(const QString& label);
    void click_pixel(cv::Point pixel, size_t pane = 1);
    /// Runs an action that asks for one line of text, or for a file.
    void reply_to(const std::function<void()>& action, const std::string& reply);
    /// Answers the next dialog.
    static void answer(QMessageBox::StandardButton button);
    /// If PASSLENS_TEST_SHOTS names a folder, saves the window there, to be looked at.
    void keep_screenshot(const std::string& name);
    /// The pane's pixels as they are on screen, one for each pixel of the image.
    cv::Mat on_screen(size_t pane);

    Scratch scratch;
    MainWindow window{"cpu"};
};

}  // namespace passlens
