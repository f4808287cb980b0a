#include "documents/offers.hpp"

#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {

Offers::Offers(Files& files) : rows_(new QVBoxLayout(this)) {
    rows_->setContentsMargins({});
    rows_->setSpacing(space::tight);
    hide();
    connect(&files, &Files::offered, this, &Offers::show_offer);
    connect(&files, &Files::offer_withdrawn, this, &Offers::withdraw);
}

void Offers::show_offer(const Offer& offer) {
    withdraw(offer.name);
    auto* row = new QFrame;
    offers_[offer.name] = row;
    row->setFrameShape(QFrame::StyledPanel);
    QLabel* text = paragraph(offer.name);
    text->setAlignment(Qt::AlignVCenter);
    text->setText(offer.text);
    auto* layout = new QHBoxLayout(row);
    layout->addWidget(text, 1);
    for (const Offer::Choice& choice : offer.choices) layout->addWidget(button(choice.text, choice.run));
    layout->addWidget(button("Not now", [this, name = offer.name] { withdraw(name); }));
    rows_->insertWidget(0, row);
    row->show();
    show();
}

void Offers::withdraw(const QString& name) {
    const auto offer = offers_.extract(name);
    if (!offer) return;
    offer.mapped()->hide();
    offer.mapped()->deleteLater();  // One of its buttons may be the caller.
    setVisible(!offers_.empty());
}

}  // namespace passlens
