#pragma once

#include <QWidget>

#include "widgets/panel_work.hpp"
#include "widgets/session.hpp"

class QLabel;
class QTableWidget;

namespace passlens {

class Device;
struct Measurement;

/// Each strategy's time and verdict for the present filter, beside OpenCV's. It measures only while it is in sight.
class StrategyPanel : public QWidget {
public:
    explicit StrategyPanel(Session& session);

    bool is_complete() const { return !work_.is_waiting(); }

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }
    void hideEvent(QHideEvent* /*event*/) override;

private:
    struct Trial {
        std::shared_ptr<Device> device;
        cv::Mat input;
        std::vector<Stage> stages;
        double opencv_seconds = 0;
    };

    void refresh();
    void measure_opencv(Trial trial);
    void measure_row(int row, const Trial& trial);
    void show_row(int row, const Measurement& measurement, const Trial& trial, bool ran_out);

    Session* session_;
    QTableWidget* table_;
    QLabel* state_;

    std::optional<std::tuple<const uchar*, Chain, int>> measured_;
    PanelWork work_;
};

}  // namespace passlens
