#include "tune/arithmetic_panel.hpp"

#include <QHeaderView>

#include "analysis/picture_analysis.hpp"
#include "widgets/fields.hpp"
#include "widgets/theme.hpp"

namespace passlens {
namespace {

/// Of a larger mask, the part around the anchor is listed.
constexpr int listed_side = 15;

}  // namespace

ArithmeticPanel::ArithmeticPanel(Viewer& viewer)
    : viewer_(&viewer),
      heading_(paragraph("arithmetic of")),
      steps_(paragraph("arithmetic")),
      products_(named(new QTableWidget, "products")) {
    products_->horizontalHeader()->hide();
    products_->verticalHeader()->hide();
    products_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() * 2 + 8);
    products_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    products_->setTabKeyNavigation(false);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(heading_);
    layout->addWidget(products_);
    layout->addWidget(steps_, 1);
    connect(viewer_, &Viewer::changed, this, &ArithmeticPanel::refresh);
}

void ArithmeticPanel::point_at(std::optional<cv::Point> pixel) {
    pointed_ = pixel;
    refresh();
}

void ArithmeticPanel::refresh() {
    const Session& session = viewer_->session();
    if (!isVisible() || !session.is_settled()) return;
    const Snapshot& results = session.results();
    const std::optional<Chain>& chain = session.outcome().chain;
    const auto pixel = pointed_ ? pointed_ : viewer_->view().picked;
    const bool known = pixel && chain && results.frame > 0 && cv::Rect({}, results.previous.size()).contains(*pixel);
    products_->setVisible(known);
    if (!known) {
        steps_->clear();
        return heading_->setText("Point at a pixel of any pass to see its arithmetic.");
    }
    const Pass& pass = chain->span_making(results.frame).pass;
    const int channels = results.previous.channels();
    const int channel = viewer_->view().look.channel < channels ? std::max(viewer_->view().look.channel, 0) : 0;
    const Arithmetic arithmetic = arithmetic_at(results.previous, pass, *pixel, channel);
    const bool is_cut = std::max(pass.mask.width, pass.mask.height) > listed_side;
    show_paragraph(heading_,
                   fmt::format("({}, {}), {}, in pass {}. Samples times weights{}:", pixel->x, pixel->y,
                               channel_name(channel, channels), results.frame, is_cut ? " near the anchor" : ""));
    show_window(arithmetic.window, pass);
    steps_->setText(qt(arithmetic.steps));
}

void ArithmeticPanel::show_window(const cv::Mat& window, const Pass& pass) {
    const cv::Size size(std::min(window.cols, listed_side), std::min(window.rows, listed_side));
    const cv::Point first(std::clamp(pass.anchor.x - listed_side / 2, 0, window.cols - size.width),
                          std::clamp(pass.anchor.y - listed_side / 2, 0, window.rows - size.height));
    const double largest = std::max(cv::norm(pass.mask.weights, cv::NORM_INF), DBL_MIN);
    products_->setColumnCount(size.width);
    products_->setRowCount(size.height);
    products_->setFixedHeight(std::min(size.height, 7) * products_->verticalHeader()->defaultSectionSize() + 20);
    products_->horizontalHeader()->setDefaultSectionSize(
        std::max((width() - 40) / size.width, fontMetrics().horizontalAdvance("×-0.0000")));
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x) {
            const cv::Point cell = first + cv::Point(x, y);
            const double weight = pass.mask.at(cell.x, cell.y);
            auto* item = new QTableWidgetItem(qt(
                fmt::format("{:.5g}\n×{:.{}g}", window.at<double>(cell), weight, weight == std::rint(weight) ? 6 : 2)));
            item->setTextAlignment(Qt::AlignCenter);
            item->setBackground(weight_colour(weight / largest));
            products_->setItem(y, x, item);
        }
    products_->scrollToItem(products_->item(pass.anchor.y - first.y, pass.anchor.x - first.x),
                            QAbstractItemView::PositionAtCenter);
}

}  // namespace passlens
