#pragma once

#include <QAbstractScrollArea>

#include "recordings/run_session.hpp"

namespace passlens {

/// The commands on a line for each queue, over a strip that shows the findings of the whole run.
class TimelineView : public QAbstractScrollArea {
public:
    explicit TimelineView(RunSession& session);

    /// In the viewport.
    QRect place_of(int column) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    int lane_height() const { return fontMetrics().height() + 15; }
    int caption_width() const { return 10 * fontMetrics().horizontalAdvance('0'); }
    int visible_columns() const { return std::max((viewport()->width() - caption_width()) / column_width_, 1); }
    /// Empty if all commands are in sight.
    QRect overview() const;
    std::optional<int> command_at(QPoint point) const;
    void lay_out();
    void reveal_selection();
    void paint_stop(QPainter& painter, int column) const;
    void paint_overview(QPainter& painter) const;

    RunSession* session_;
    int column_width_ = 1;
};

}  // namespace passlens
