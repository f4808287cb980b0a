#pragma once

#include <QLabel>

#include "analysis/picture_analysis.hpp"
#include "widgets/panel_work.hpp"
#include "widgets/plot.hpp"
#include "widgets/viewer.hpp"

namespace passlens {

/// Statistics of the frame on screen, or of the region marked on it.
class MeasurePanel : public QWidget {
public:
    explicit MeasurePanel(Viewer& viewer);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    struct Question {
        cv::Mat picture, baseline;
        cv::Rect region;
        int row = 0;
        bool is_shown = false;
    };

    void refresh();
    void show_measurements(const Measurements& measured);

    Viewer* viewer_;
    QLabel* numbers_;
    Plot *histogram_, *profile_;
    Question asked_;
    PanelWork work_;
};

}  // namespace passlens
