#pragma once

#include <QLabel>

#include "widgets/panel_work.hpp"
#include "widgets/plot.hpp"
#include "widgets/session.hpp"

namespace passlens {

/// What the selected mask is, and what all passes together do.
class AnalysisPanel : public QWidget {
public:
    explicit AnalysisPanel(Session& session);
    bool is_complete() const { return !mask_work_.is_waiting() && !picture_work_.is_waiting(); }

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    void refresh();
    void show_response(const cv::Mat& response);
    void count_clipping();
    void show_clipping(std::vector<double> shares);

    Session* session_;
    QWidget *content_, *maps_;
    QLabel *absence_, *facts_, *warning_, *summary_, *effective_, *response_, *clipped_;
    Plot *curve_, *clipping_;
    uint64_t counted_request_ = 0;
    PanelWork mask_work_, picture_work_;
};

}  // namespace passlens
