#include "debugger/history_panel.hpp"

#include "explain/history_text.hpp"
#include "widgets/fields.hpp"

namespace passlens {

HistoryPanel::HistoryPanel(Viewer& viewer)
    : viewer_(&viewer),
      session_(&viewer.session()),
      writer_(paragraph("writer")),
      reason_(paragraph("reason")),
      grid_(new TapTable([this](size_t tap) { describe_tap(tap); }, [this](size_t tap) { follow(tap); })),
      back_(button("Back", [this] { go_back(); })) {
    reason_->setMinimumHeight(6 * fontMetrics().height());
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(row_of({writer_, back_}));
    layout->addWidget(grid_, 1);
    layout->addWidget(reason_);
    connect(viewer_, &Viewer::changed, this, &HistoryPanel::refresh);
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
    const bool waiting = viewer_->view().picked && diagnosis.jobs > 0;
    writer_->setText(known     ? "In the replay: " + qt(writer_sentence(*history_, diagnosis.kernel->job.source))
                     : waiting ? "Replaying…"
                               : "Click a pixel to see who wrote it and what it read. W jumps to the first wrong one.");
    reason_->setText(known ? qt(reason_sentence(*history_, diagnosis.kernel->job.source)) : "");
}

}  // namespace passlens
