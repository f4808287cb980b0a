#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "debugger/tap_table.hpp"
#include "widgets/viewer.hpp"

namespace passlens {

/// Who wrote the picked pixel, and each value that went into it, laid out like the mask.
class HistoryPanel : public QWidget {
public:
    explicit HistoryPanel(Viewer& viewer);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void describe_tap(size_t index);
    void follow(size_t index);
    void go_back();

    Viewer* viewer_;
    Session* session_;
    QLabel *writer_, *reason_;
    TapTable* grid_;
    QPushButton* back_;
    QBoxLayout* parts_;
    std::optional<PixelHistory> history_;
    uint64_t request_ = 0;
    std::vector<std::pair<int, cv::Point>> trail_;  ///< The frames and pixels that led here.
};

}  // namespace passlens
