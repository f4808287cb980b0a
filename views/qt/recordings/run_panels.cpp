#include "recordings/run_panels.hpp"

#include "findings/finding_text.hpp"
#include "widgets/fields.hpp"

namespace passlens {

RunFindings::RunFindings(RunSession& session)
    : session_(&session), list_(named(new QListWidget, "findings")), detail_(named(new QPlainTextEdit, "finding")) {
    list_->setWordWrap(true);
    list_->setResizeMode(QListView::Adjust);
    list_->setSpacing(2);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    detail_->setReadOnly(true);
    addWidget(list_);
    addWidget(detail_);
    setSizes({2000, 3000});
    connect(list_, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0 && list_->hasFocus())
            session_->change_focus([&](Focus& focus) { focus.select_finding(*session_->run(), row); });
    });
    connect(list_, &QListWidget::itemPressed, this, [this](const QListWidgetItem* item) {
        const size_t row = list_->row(item);
        if (session_->focus().finding != row)
            session_->change_focus([&](Focus& focus) { focus.select_finding(*session_->run(), row); });
    });
    connect(session_, &RunSession::run_changed, this, &RunFindings::fill);
    connect(session_, &RunSession::focus_changed, this, &RunFindings::follow_focus);
}

void RunFindings::fill() {
    const QSignalBlocker quiet(list_);
    list_->clear();
    if (session_->has_process())
        for (const Finding& finding : session_->findings()) list_->addItem(qt(list_entry(finding)));
    list_->setVisible(list_->count() > 0);
}

void RunFindings::follow_focus() {
    const QSignalBlocker quiet(list_);
    const std::optional<size_t> selected = session_->focus().finding;
    list_->setCurrentRow(selected ? static_cast<int>(*selected) : -1);
    detail_->setPlainText(selected             ? qt(session_->run()->finding_text(session_->focus().process, *selected))
                          : list_->count() > 0 ? "Select a finding to see its command, its lines and its pixels."
                                               : "There are no findings.");
}

PixelPanel::PixelPanel(RunSession& session)
    : session_(&session),
      writer_(paragraph("writer")),
      reason_(paragraph("reason")),
      taps_(new TapTable(
          [this](size_t tap) {
              const PixelStory& story = *session_->story();
              reason_->setText(qt(story.taps[tap]) +
                               (story.history->taps[tap].buffer < 0 ? "" : " Click to follow it back."));
          },
          [this](size_t tap) { session_->follow(Tap(session_->story()->history->taps[tap])); })),
      go_(button("Go to that command",
                 [this] {
                     session_->change_focus([&](Focus& focus) {
                         focus.select_command(*session_->story()->command);
                         focus.buffer = session_->sight().buffer;
                     });
                 })),
      back_(button("Back", [this] { session_->go_back(); })) {
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(back_);
    buttons->addWidget(go_);
    buttons->addStretch();
    auto* words = new QVBoxLayout;
    words->addWidget(writer_);
    words->addWidget(reason_, 1);
    words->addLayout(buttons);
    reason_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    auto* layout = new QHBoxLayout(this);
    layout->addLayout(words, 1);
    layout->addWidget(taps_, 1);
    connect(session_, &RunSession::changed, this, &PixelPanel::refresh);
}

void PixelPanel::refresh() {
    const std::optional<PixelStory>& story = session_->story();
    back_->setVisible(session_->can_go_back());
    go_->setVisible(story && story->command && story->command != session_->focus().command);
    if (std::exchange(has_story_, story.has_value()) && story) return;
    taps_->show_taps(story && story->history ? story->history->taps : std::vector<Tap>());
    taps_->setVisible(taps_->rowCount() > 0);
    const bool is_waiting = session_->view().picked && !session_->activity().empty();
    writer_->setText(story        ? qt(story->writer)
                     : is_waiting ? "Replaying…"
                                  : "Click a pixel to see what wrote it, and from which values.");
    reason_->setText(story ? qt(story->reason) : "");
}

}  // namespace passlens
