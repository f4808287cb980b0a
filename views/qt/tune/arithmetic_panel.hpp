#pragma once

#include <QLabel>
#include <QTableWidget>

#include "widgets/viewer.hpp"

namespace passlens {

/// How the pixel under the mouse, or else the picked one, comes about.
class ArithmeticPanel : public QWidget {
public:
    explicit ArithmeticPanel(Viewer& viewer);
    void point_at(std::optional<cv::Point> pixel);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    void refresh();
    void show_window(const cv::Mat& window, const Pass& pass);

    Viewer* viewer_;
    QLabel *heading_, *help_, *steps_;
    QTableWidget* products_;
    std::optional<cv::Point> pointed_;
};

}  // namespace passlens
