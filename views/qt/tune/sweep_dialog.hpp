#pragma once

#include <QDialog>
#include <QLabel>
#include <QPushButton>
#include <QTimer>

#include "background/part_maker.hpp"
#include "tune/sweep_axis_row.hpp"
#include "tune/sweep_tile.hpp"
#include "widgets/canvas_widget.hpp"
#include "widgets/panel_work.hpp"

namespace passlens {

/// A grid of the filter's results for a range of one or two of its numbers, each of the middle of what the canvas
/// shows.
class SweepDialog : public QDialog {
public:
    SweepDialog(Session& session, CanvasWidget& canvas);

    bool is_complete() const { return !soon_.isActive() && !work_.is_waiting(); }
    /// The pixels of the image that each tile shows.
    cv::Rect part() const { return order_.part; }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// All that the tiles' pictures depend on.
    struct Order {
        Document document;  ///< Without its stages.
        std::string device;
        std::vector<SweepCell> cells;
        cv::Rect part;
        double zoom = 1;

        bool operator==(const Order&) const = default;
    };

    QLayout* make_controls();
    void refresh_soon();
    void refresh();
    void follow_camera();
    void lay_out_tiles(int count, int columns);
    void frame_part(Order& order);
    void make_tile(size_t index);
    void apply(size_t index);
    void pan(QPoint way);

    Session* session_;
    CanvasWidget* canvas_;
    std::array<std::optional<SweepAxisRow>, 2> axes_;
    QComboBox* zoom_ = nullptr;
    QLabel* hint_;
    QPushButton* keep_ = nullptr;
    QWidget* sheet_;
    std::vector<SweepTile*> tiles_;
    int columns_ = 0;
    cv::Rect camera_pixels_;
    cv::Point2d centre_;
    Order order_;
    size_t making_ = 0;
    QTimer soon_;
    PartMaker maker_;  ///< Only the thread of `work_` touches it.
    PanelWork work_;
};

}  // namespace passlens
