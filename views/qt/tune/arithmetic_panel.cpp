#include "tune/arithmetic_panel.hpp"

#include <QHeaderView>
#include <QScrollBar>

#include "analysis/picture_analysis.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"
#include "widgets/theme.hpp"

namespace passlens {
namespace {

/// Of a larger mask, the part around the anchor is listed.
constexpr int listed_side = 15;
constexpr int most_rows = 7;

}  // namespace

ArithmeticPanel::ArithmeticPanel(Viewer& viewer)
    : viewer_(&viewer),
      heading_(paragraph("arithmetic of")),
      help_(footnote("arithmetic help")),
      steps_(paragraph("arithmetic")),
      products_(named(new QTableWidget, "products")) {
    products_->horizontalHeader()->hide();
    products_->verticalHeader()->hide();
    products_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() * 2 + 8);
    products_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    products_->setTabKeyNavigation(false);
    products_->setSelectionMode(QAbstractItemView::NoSelection);
    products_->setFrameShape(QFrame::NoFrame);
    products_->setWordWrap(false);
    products_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    products_->setToolTip("Orange weights are above zero, and blue ones below");
    heading_->setFont(font_of(Type::strong));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(space::margin, space::margin, space::margin, space::margin);
    layout->setSpacing(space::usual);
    layout->addWidget(heading_);
    layout->addWidget(help_);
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
        heading_->setText("No pixel yet");
        return help_->setText("Point at a pixel of any pass to see its arithmetic. Click to keep it.");
    }
    const Pass& pass = chain->span_making(results.frame).pass;
    const int channels = results.previous.channels();
    const int channel = viewer_->view().look.channel < channels ? std::max(viewer_->view().look.channel, 0) : 0;
    const Arithmetic arithmetic = arithmetic_at(results.previous, pass, *pixel, channel);
    const bool is_cut = std::max(pass.mask.width, pass.mask.height) > listed_side;
    show_paragraph(heading_, fmt::format("({}, {}), {}, in pass {}", pixel->x, pixel->y,
                                         channel_name(channel, channels), results.frame));
    help_->setText(is_cut ? "Samples times weights, near the anchor" : "Samples times weights");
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
    products_->setFont(font_of(size.width > 3 ? Type::caption : Type::body));
    int widest = 0;
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x) {
            const cv::Point cell = first + cv::Point(x, y);
            const double weight = pass.mask.at(cell.x, cell.y);
            auto* item = new QTableWidgetItem(qt(
                fmt::format("{:.5g}\n×{:.{}g}", window.at<double>(cell), weight, weight == std::rint(weight) ? 6 : 2)));
            widest = std::max(widest, products_->fontMetrics().size(0, item->text()).width() + space::usual + 2);
            item->setTextAlignment(Qt::AlignCenter);
            item->setBackground(weight_colour(weight / largest));
            products_->setItem(y, x, item);
        }
    const bool has_all_rows = size.height <= most_rows;
    const int bar = products_->horizontalScrollBar()->sizeHint().height();
    const int share = (width() - 2 * space::margin - (has_all_rows ? 0 : bar)) / size.width;
    products_->horizontalHeader()->setDefaultSectionSize(std::max(share, widest));
    products_->setFixedHeight(std::min(size.height, most_rows) * products_->verticalHeader()->defaultSectionSize() +
                              (widest > share ? bar : 0));
    products_->scrollToItem(products_->item(pass.anchor.y - first.y, pass.anchor.x - first.x),
                            QAbstractItemView::PositionAtCenter);
}

}  // namespace passlens
