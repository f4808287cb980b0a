#include "qt/status_line.hpp"

#include "qt/fields.hpp"
#include "qt/theme.hpp"

namespace passlens {

StatusLine::StatusLine(Session& session)
    : session_(&session),
      verdict_(named(plain_label(), "verdict")),
      pixel_(named(plain_label(), "pixel")),
      time_(named(plain_label(), "time")),
      device_(named(plain_label(), "device in use")),
      display_(named(plain_label(), "display path")),
      progress_(named(new QProgressBar, "progress")) {
    QFont bold = font();
    bold.setBold(true);
    verdict_->setFont(bold);
    verdict_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    progress_->setFixedSize(120, fontMetrics().height());
    setSizeGripEnabled(false);
    addPermanentWidget(verdict_, 1);
    addPermanentWidget(progress_);
    for (QLabel* label : {pixel_, time_, device_, display_}) addPermanentWidget(label);
    for (QLabel* label : {verdict_, pixel_, time_, device_, display_}) label->setContentsMargins(6, 2, 6, 2);
    connect(session_, &Session::results_changed, this, &StatusLine::refresh);
    refresh();
}

void StatusLine::show_verdict() {
    const Snapshot& results = session_->results();
    QPalette colours = palette();
    if (session_->is_current() && results.comparison) {
        const Verdict& verdict = results.comparison->verdict;
        constexpr std::string_view symbols[] = {"✓ ", "≈ ", "✗ "};
        verdict_->setText(qt(symbols[static_cast<size_t>(verdict.agreement)]) + qt(verdict.sentence()));
        colours.setColor(QPalette::WindowText, verdict_colour(verdict.agreement));
    } else if (!session_->is_current()) {
        verdict_->setText("Filtering…");
    } else {
        verdict_->setText(results.error.empty() ? "Comparing with the reference…" : "No result.");
    }
    verdict_->setPalette(colours);
    verdict_->setToolTip(plain_tip(verdict_->text().toStdString()));
}

void StatusLine::refresh() {
    const Snapshot& results = session_->results();
    show_verdict();
    progress_->setVisible(results.progress && !session_->is_settled());
    progress_->setValue(static_cast<int>(100 * results.progress.value_or(0)));
    time_->setText(results.seconds_per_pass ? qt(fmt::format("{:.2f} ms a pass", *results.seconds_per_pass * 1e3))
                                            : "");
    time_->setToolTip("Strategy: " + qt(title_of(results.strategy)));
    const bool ran = !results.input.empty();
    const QString device = qt(fmt::format("{}: {}", results.device.kind(), results.device.name));
    device_->setText(ran ? fontMetrics().elidedText(device, Qt::ElideRight, 300) : "");
    display_->setText(!ran ? "" : results.display.shared ? "CL-GL shared" : "Copied to screen");
    display_->setToolTip(plain_tip(results.display.shared
                                       ? "Frames reach the screen with no trip through the host."
                                       : "Frames pass through the host: " + results.display.why_copied + "."));
}

}  // namespace passlens
