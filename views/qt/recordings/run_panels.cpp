#include "recordings/run_panels.hpp"

#include <QScrollArea>

#include "debugger/debugger_parts.hpp"
#include "findings/finding_text.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {
namespace {

QWidget* padded_column(std::initializer_list<QWidget*> parts) {
    QScrollArea* area = scrolling_column(parts);
    area->widget()->setContentsMargins(space::margin, space::usual, space::margin, space::usual);
    return area;
}

}  // namespace

RunFindings::RunFindings(RunSession& session)
    : session_(&session),
      list_(named(new QListWidget, "findings")),
      detail_(paragraph("finding")),
      qualifications_(paragraph("gaps and remarks")) {
    list_->setFrameShape(QFrame::NoFrame);
    list_->setWordWrap(true);
    list_->setResizeMode(QListView::Adjust);
    list_->setSpacing(2);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    addWidget(list_);
    addWidget(padded_column({detail_, qualifications_}));
    set_tint(qualifications_, Tint::quiet);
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
    show_paragraph(qualifications_, session_->run()->qualifications());
}

void RunFindings::follow_focus() {
    const QSignalBlocker quiet(list_);
    const std::optional<size_t> selected = session_->focus().finding;
    list_->setCurrentRow(selected ? static_cast<int>(*selected) : -1);
    detail_->setText(selected             ? qt(session_->run()->finding_text(session_->focus().process, *selected))
                     : list_->count() > 0 ? "Select a finding to see its command, its lines and its pixels."
                                          : "There are no findings.");
}

KernelOutput::KernelOutput(RunSession& session) {
    named(this, "printed");
    setReadOnly(true);
    setFrameShape(NoFrame);
    setFont(font_of(Type::code));
    setPlaceholderText("The kernels printed nothing. What the program itself prints goes to the terminal.");
    connect(&session, &RunSession::run_changed, this, [this, &session] {
        constexpr size_t most_bytes = 100'000;
        const std::string_view printed = session.has_process()
                                             ? session.run()->check.replays[session.focus().process].output.printed
                                             : std::string_view();
        setPlainText(qt(printed.substr(0, most_bytes)) + (printed.size() > most_bytes ? "…" : ""));
    });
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
    go_->setToolTip("Select the command that wrote this pixel");
    back_->setToolTip("Return to the pixel that you came from");
    auto* buttons = new QWidget;
    auto* row = new QHBoxLayout(buttons);
    row->setContentsMargins({});
    row->addWidget(back_);
    row->addWidget(go_);
    row->addStretch();
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(padded_column({writer_, buttons, reason_}), 1);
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
