#pragma once

#include <QBoxLayout>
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
    /// Its parts stand in a row if it is wide, as under the pictures, and else in a column.
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Question {
        cv::Mat picture, baseline;
        cv::Rect region;
        int row = 0;
    };

    void refresh();
    void show_measurements(const Measurements& measured);
    void show_plots(const Measurements& measured);

    Viewer* viewer_;
    QBoxLayout* parts_;
    QLabel *region_, *table_, *numbers_, *help_;
    Plot *histogram_, *profile_;
    Question asked_;
    PanelWork work_;
};

}  // namespace passlens
