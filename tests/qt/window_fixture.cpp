#include "qt/window_fixture.hpp"

#include <QtWidgets>

#include "images/image_writer.hpp"
#include "widgets/qt_text.hpp"

namespace passlens {

void Window::SetUp() {
    window.files().start(starting_project, {});
    window.show();
    ASSERT_TRUE(QTest::qWaitForWindowExposed(&window));
    settle();
    window.viewer().compare_with_reference();
}

void Window::settle() {
    // Twice, since Qt lays out and shows new widgets only on the next turn of its loop.
    for (int turn = 0; turn < 2; ++turn) {
        QApplication::processEvents();
        ASSERT_TRUE(QTest::qWaitFor([&] { return window.is_at_rest(); }, 120'000));
    }
}

void Window::drop(const std::string& path) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(qt(path))});
    QDragEnterEvent enter({500, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &enter);
    ASSERT_TRUE(enter.isAccepted());
    QDropEvent release({500, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &release);
    settle();
}

void Window::open_image(const cv::Mat& image) {
    write_image(scratch / "in.tif", {image});
    drop(scratch / "in.tif");
}

void Window::type_into(const QString& name, const QString& text) {
    auto* field = find<QWidget>(name);
    QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(field, text);
}

void Window::type_weight(int x, int y, const QString& text) {
    auto* grid = find<QTableView>("mask");
    const QPoint cell = grid->visualRect(grid->model()->index(y, x)).center();
    QTest::mouseClick(grid->viewport(), Qt::LeftButton, {}, cell);
    QTest::mouseDClick(grid->viewport(), Qt::LeftButton, {}, cell);
    QWidget* editor = grid->indexWidget(grid->model()->index(y, x));
    ASSERT_TRUE(editor);
    QTest::keyClicks(editor, text);
}

void Window::choose(const QString& name, const QString& item) {
    auto* box = find<QComboBox>(name);
    const int wanted = box->findText(item, Qt::MatchContains);
    ASSERT_GE(wanted, 0) << item.toStdString();
    QTest::mouseClick(box, Qt::LeftButton);
    box->view()->setCurrentIndex(box->model()->index(wanted, 0));
    QTest::keyClick(box->view(), Qt::Key_Return);
}

void Window::click(const QString& name) {
    auto* button = find<QAbstractButton>(name);
    QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
}

void Window::trigger(const QString& action) {
    find<QAction>(action)->trigger();
}

std::string Window::text_of(const QString& label) {
    const auto* widget = find<QLabel>(label);
    return widget->isVisible() ? widget->text().toStdString() : "";
}

cv::Mat Window::on_screen(size_t pane) {
    window.canvas().zoom_to_actual_size();
    const QImage screen = window.canvas().grabFramebuffer();
    cv::Mat_<cv::Vec3b> pixels(window.session().results().input.size());
    for (int y = 0; y < pixels.rows; ++y)
        for (int x = 0; x < pixels.cols; ++x) {
            const QPointF at = window.canvas().position_of({x + 0.5, y + 0.5}, pane) * screen.devicePixelRatio();
            const QRgb colour = screen.pixel(cvFloor(at.x()), cvFloor(at.y()));
            pixels(y, x) = cv::Vec3b(qRed(colour), qGreen(colour), qBlue(colour));
        }
    return pixels;
}

void Window::click_pixel(cv::Point pixel, size_t pane) {
    Q_EMIT window.viewer().look_at(pixel);
    QTest::mouseClick(&window.canvas(), Qt::LeftButton, {},
                      window.canvas().position_of({pixel.x + 0.5, pixel.y + 0.5}, pane).toPoint());
    settle();
}

void Window::reply_to(const std::function<void()>& action, const std::string& reply) {
    QTimer::singleShot(0, [text = qt(reply)] {
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        dialog->findChild<QLineEdit*>()->setText(text);
        dialog->accept();
    });
    action();
    settle();
}

void Window::answer(QMessageBox::StandardButton button) {
    QTimer::singleShot(0, [button] {
        auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
        box ? box->button(button)->click() : answer(button);
    });
}

void Window::keep_screenshot(const std::string& name) {
    const char* folder = std::getenv("PASSLENS_TEST_SHOTS");
    QTest::qWait(folder ? 100 : 0);
    if (folder) window.grab().save(qt(fmt::format("{}/{}.png", folder, name)));
}

}  // namespace passlens
