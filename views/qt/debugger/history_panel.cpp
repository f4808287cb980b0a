#include "debugger/history_panel.hpp"

#include "debugger/debugger_parts.hpp"
#include "explain/history_text.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {

HistoryPanel::HistoryPanel(Viewer& viewer)
    : viewer_(&viewer),
      session_(&viewer.session()),
      writer_(paragraph("writer")),
      reason_(paragraph("reason")),
      grid_(new TapTable([this](size_t tap) { describe_tap(tap); }, [this](size_t tap) { follow(tap); })),
      back_(button("Back", [this] { go_back(); })),
      parts_(new QBoxLayout(QBoxLayout::LeftToRight, this)) {
    back_->setIcon(icon_of("arrow_back"));
    back_->setToolTip("Return to the pixel that led here");
    back_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    set_tint(reason_, Tint::quiet);
    parts_->setContentsMargins(space::usual, space::tight, space::usual, space::tight);
    parts_->setSpacing(space::margin);
    parts_->addWidget(scrolling_column({back_, writer_, reason_}), 2);
    parts_->addWidget(grid_, 3);
    grid_->hide();
    connect(viewer_, &Viewer::changed, this, &HistoryPanel::refresh);
}

void HistoryPanel::resizeEvent(QResizeEvent* event) {
    parts_->setDirection(is_wide_and_low(*this) ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    QWidget::resizeEvent(event);
}

void HistoryPanel::describe_tap(size_t index) {
    if (!history_ || !session_->diagnosis().kernel) return;
    const Tap& tap = history_->taps[index];
    reason_->setText(qt(tap_sentence(tap, *history_, session_->diagnosis().kernel->job.source)) +
                     (tap.pass > 0 ? " Click to follow it back." : ""));
}

void HistoryPanel::follow(size_t index) {
    const Tap* tap = history_ ? &history_->taps[index] : nullptr;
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
    if (std::exchange(history_, known ? diagnosis.history : std::nullopt) || known)
        grid_->show_taps(history_ ? history_->taps : std::vector<Tap>());
    grid_->setVisible(grid_->rowCount() > 0);
    const bool waiting = viewer_->view().picked && diagnosis.jobs > 0;
    writer_->setText(known ? "In the replay: " + qt(writer_sentence(*history_, diagnosis.kernel->job.source))
                     : session_->foreign_picture()
                         ? "A picture from a file has no history. Go back to the kernel for that."
                     : waiting ? "Replaying…"
                               : "Click a pixel to see who wrote it and what it read. W jumps to the first wrong one.");
    reason_->setText(known ? qt(reason_sentence(*history_, diagnosis.kernel->job.source)) : "");
}

}  // namespace passlens
