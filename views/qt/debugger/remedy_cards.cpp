#include "debugger/remedy_cards.hpp"

#include "debugger/debugger_parts.hpp"
#include "debugger/remedy_preview.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {

RemedyCards::RemedyCards(Session& session) : session_(&session), cards_(new QVBoxLayout) {
    QLabel* heading = plain_label("Cures, tried for you");
    heading->setFont(font_of(Type::caption));
    set_tint(heading, Tint::quiet);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(space::tight);
    column->addWidget(heading);
    column->addLayout(cards_);
    setMinimumWidth(230);
    hide();
    connect(session_, &Session::results_changed, this, &RemedyCards::refresh);
}

QWidget* RemedyCards::card_of(const Remedy& remedy) {
    const QString title = qt(remedy.title);
    auto* card = new QFrame;
    card->setFrameShape(QFrame::StyledPanel);
    QLabel* heading = plain_label(title);
    heading->setFont(font_of(Type::strong));
    QLabel* outcome = paragraph(title);
    outcome->setFont(font_of(Type::caption));
    auto* grid = new QGridLayout(card);
    grid->setContentsMargins(space::usual, space::tight, space::tight, space::tight);
    grid->setSpacing(0);
    grid->setColumnStretch(0, 1);
    grid->addWidget(heading, 0, 0);
    grid->addWidget(outcome, 1, 0, 1, 2);
    if (!remedy.document) {
        outcome->setText(qt(remedy.explanation));
        set_tint(outcome, Tint::quiet);
        return card;
    }
    const Headline tried = headline_of(remedy);
    const bool is_right = remedy.verdict && remedy.verdict->matches();
    const std::string whose = remedy.is_own_code ? "your kernel" : "a new kernel";
    const Headline brief{tried.agreement, is_right
                                              ? fmt::format("Works with {}, in {:.3g} ms", whose, remedy.seconds * 1e3)
                                              : fmt::format("Still not right, with {}", whose)};
    outcome->setText(qt(brief.marked()));
    set_tint(outcome, is_right ? Tint::good : Tint::fault);
    card->setToolTip(plain_tip(fmt::format("{}\n\n{}{}", remedy.explanation, tried.text,
                                           remedy.verdict ? "\nTimed on: " + remedy.computed_by : "")));
    QPushButton* preview = button("Preview…", [this, remedy] { (new RemedyPreview(remedy, *session_, this))->open(); });
    preview->setToolTip("See what it changes, before you apply it");
    grid->addWidget(named(preview, "preview " + title), 0, 1);
    return card;
}

void RemedyCards::refresh() {
    const Diagnosis& diagnosis = session_->diagnosis();
    if (const std::pair now(diagnosis.request, diagnosis.remedies.size()); std::exchange(shown_, now) == now) return;
    while (const std::unique_ptr<QLayoutItem> item{cards_->takeAt(0)}) delete item->widget();
    for (const Remedy& remedy : diagnosis.remedies) {
        QWidget* card = card_of(remedy);
        cards_->addWidget(card);
        card->show();  // A layout would do it only later, after the window has said that it is at rest.
    }
    setVisible(!diagnosis.remedies.empty());
}

}  // namespace passlens
