#include "debugger/history_panel.hpp"

#include <QHeaderView>

#include "explain/history_text.hpp"
#include "explain/tap_grid.hpp"
#include "widgets/fields.hpp"

namespace passlens {

HistoryPanel::HistoryPanel(Viewer& viewer)
    : viewer_(&viewer),
      session_(&viewer.session()),
      writer_(paragraph("writer")),
      reason_(paragraph("reason")),
      grid_(named(new QTableWidget, "taps")),
      back_(button("Back", [this] { go_back(); })) {
    QFont small = font();
    small.setPointSizeF(font().pointSizeF() * 0.85);
    grid_->setFont(small);
    grid_->setMouseTracking(true);
    grid_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    grid_->setSelectionMode(QAbstractItemView::NoSelection);
    grid_->setTabKeyNavigation(false);
    grid_->setWordWrap(false);
    for (QHeaderView* header : {grid_->horizontalHeader(), grid_->verticalHeader()}) {
        header->hide();
        header->setSectionResizeMode(QHeaderView::Stretch);
    }
    grid_->horizontalHeader()->setMinimumSectionSize(QFontMetrics(small).horizontalAdvance("255 ≠ 255") + 8);
    grid_->verticalHeader()->setMinimumSectionSize(2 * QFontMetrics(small).height() + 4);
    reason_->setMinimumHeight(6 * fontMetrics().height());
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(row_of({writer_, back_}));
    layout->addWidget(grid_, 1);
    layout->addWidget(reason_);
    connect(grid_, &QTableWidget::cellEntered, this, &HistoryPanel::describe_tap);
    connect(grid_, &QTableWidget::currentCellChanged, this, &HistoryPanel::describe_tap);
    connect(grid_, &QTableWidget::cellClicked, this, &HistoryPanel::follow);
    connect(grid_, &QTableWidget::cellActivated, this, &HistoryPanel::follow);
    connect(viewer_, &Viewer::changed, this, &HistoryPanel::refresh);
}

void HistoryPanel::fill_grid() {
    const QSignalBlocker quiet(grid_);
    grid_->clear();
    const TapGrid taps(history_ ? history_->taps : std::vector<Tap>());
    grid_->setColumnCount(taps.size.width);
    grid_->setRowCount(taps.size.height);
    for (const TapGrid::Cell& cell : taps.cells) {
        auto* item = new QTableWidgetItem(qt(cell.values + "\n" + cell.source).trimmed());
        item->setTextAlignment(Qt::AlignCenter);
        if (const MarkStyle* style = cell.style)
            item->setBackground(
                QColor(style->colour[0], style->colour[1], style->colour[2], style->mark == mark_damage ? 60 : 130));
        item->setData(Qt::UserRole, static_cast<int>(cell.tap));
        grid_->setItem(cell.place.y, cell.place.x, item);
    }
}

const Tap* HistoryPanel::tap_at(int row, int column) const {
    const QTableWidgetItem* item = grid_->item(row, column);
    return item && history_ ? &history_->taps[item->data(Qt::UserRole).toInt()] : nullptr;
}

void HistoryPanel::describe_tap(int row, int column) {
    if (const Tap* tap = tap_at(row, column); tap && session_->diagnosis().kernel)
        reason_->setText(qt(tap_sentence(*tap, *history_, session_->diagnosis().kernel->job)) +
                         (tap->pass > 0 ? " Click to follow it back." : ""));
}

void HistoryPanel::follow(int row, int column) {
    const Tap* tap = tap_at(row, column);
    if (!tap || tap->buffer < 0 || !viewer_->view().picked) return;
    const int pass = tap->pass;
    const cv::Point pixel(static_cast<int>(tap->x), static_cast<int>(tap->y));
    trail_.emplace_back(session_->frame(), *viewer_->view().picked);
    session_->show_frame(pass);
    viewer_->go_to(pixel);
}

void HistoryPanel::go_back() {
    if (trail_.empty()) return;
    const auto [frame, pixel] = trail_.back();
    trail_.pop_back();
    session_->show_frame(frame);
    viewer_->go_to(pixel);
}

void HistoryPanel::refresh() {
    const Diagnosis& diagnosis = session_->diagnosis();
    if (std::exchange(request_, diagnosis.request) != diagnosis.request) trail_.clear();
    back_->setVisible(!trail_.empty());
    const bool known = diagnosis.history && viewer_->view().picked;
    if (known && history_ && history_->watch == diagnosis.history->watch) return;
    if (std::exchange(history_, known ? diagnosis.history : std::nullopt) || known) fill_grid();
    const bool waiting = viewer_->view().picked && diagnosis.jobs > 0;
    writer_->setText(known     ? "In the replay: " + qt(writer_sentence(*history_, diagnosis.kernel->job))
                     : waiting ? "Replaying…"
                               : "Click a pixel to see who wrote it and what it read. W jumps to the first wrong one.");
    reason_->setText(known ? qt(reason_sentence(*history_, diagnosis.kernel->job)) : "");
}

}  // namespace passlens
