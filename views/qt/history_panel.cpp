#include "qt/history_panel.hpp"

#include <QHeaderView>

#include "explain/history_text.hpp"
#include "explain/overlay.hpp"
#include "qt/fields.hpp"

namespace passlens {
namespace {

constexpr int max_grid_cells = 4096;
constexpr int list_columns = 5;

QColor tint_of(const Tap& tap) {
    const int marks = tap.timing | (tap.state == Tap::unwritten && tap.timing == on_time ? mark_unwritten : 0) |
                      (tap.state == Tap::out_of_bounds ? mark_out_of_bounds : 0) |
                      (tap.saw != tap.should_see ? mark_damage : 0);
    for (const MarkStyle& style : mark_styles)
        if ((marks & style.mark) != 0)
            return {style.colour[0], style.colour[1], style.colour[2], style.mark == mark_damage ? 60 : 130};
    return Qt::transparent;
}

/// What it saw, what it should have seen if that is something else, and the pass that it came from.
QString cell_text(const Tap& tap) {
    if (tap.state == Tap::out_of_bounds) return "outside";
    const auto first = [](const std::vector<double>& values, size_t channel) {
        return channel < values.size() ? fmt::format("{:.4g}", values[channel]) : "?";
    };
    const size_t channel =
        tap.saw == tap.should_see ? 0 : std::ranges::mismatch(tap.saw, tap.should_see).in1 - tap.saw.begin();
    const std::string source = tap.state == Tap::unwritten ? "unwritten"
                               : tap.tile_was_stale        ? "stale tile"
                               : tap.pass == 0             ? "input"
                                                           : pass_name(tap.pass);
    if (tap.saw == tap.should_see) return qt(fmt::format("{}\n{}", first(tap.saw, 0), source));
    return qt(fmt::format("{} ≠ {}\n{}", first(tap.saw, channel), first(tap.should_see, channel), source));
}

}  // namespace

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
    const std::vector<Tap> none;
    const std::vector<Tap>& taps = history_ ? history_->taps : none;
    cv::Rect window;
    int strays = 0;
    for (const Tap& tap : taps) {
        if (tap.buffer >= 0)
            window |= cv::Rect(static_cast<int>(tap.x), static_cast<int>(tap.y), 1, 1);
        else
            ++strays;
    }
    // Taps that are scattered, or that share a place, as from two buffers, go in a plain list below.
    if (static_cast<int64_t>(window.width) * window.height > max_grid_cells) window = {};
    const int columns = window.empty() || (strays > 0 && window.width < 3) ? list_columns : window.width;
    grid_->setColumnCount(taps.empty() ? 0 : columns);
    grid_->setRowCount(window.height);
    int listed = 0;
    for (size_t index = 0; index < std::min<size_t>(taps.size(), max_grid_cells); ++index) {
        const Tap& tap = taps[index];
        cv::Point cell = cv::Point(static_cast<int>(tap.x), static_cast<int>(tap.y)) - window.tl();
        if (tap.buffer < 0 || window.empty() || grid_->item(cell.y, cell.x)) {
            cell = {listed % columns, window.height + listed / columns};
            grid_->setRowCount(cell.y + 1);
            ++listed;
        }
        auto* item = new QTableWidgetItem(cell_text(tap));
        item->setTextAlignment(Qt::AlignCenter);
        item->setBackground(tint_of(tap));
        item->setData(Qt::UserRole, static_cast<int>(index));
        grid_->setItem(cell.y, cell.x, item);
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
    const bool known = session_->has_kernel() && diagnosis.history && viewer_->view().picked;
    if (known && history_ && history_->watch == diagnosis.history->watch) return;
    if (std::exchange(history_, known ? diagnosis.history : std::nullopt) || known) fill_grid();
    const bool waiting = viewer_->view().picked && diagnosis.jobs > 0;
    writer_->setText(known     ? "In the replay: " + qt(writer_sentence(*history_, diagnosis.kernel->job))
                     : waiting ? "Replaying…"
                               : "Click a pixel to see who wrote it and what it read. W jumps to the first wrong one.");
    reason_->setText(known ? qt(reason_sentence(*history_, diagnosis.kernel->job)) : "");
}

}  // namespace passlens
