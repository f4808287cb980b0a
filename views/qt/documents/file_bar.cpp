#include "documents/file_bar.hpp"

#include "widgets/fields.hpp"

namespace passlens {

FileBar::FileBar(Files& files) : rows_(new QVBoxLayout(this)) {
    rows_->setContentsMargins({});
    rows_->setSpacing(0);
    add_page_row(files);
    connect(&files, &Files::offered, this, &FileBar::show_offer);
    connect(&files, &Files::offer_withdrawn, this, &FileBar::withdraw);
}

void FileBar::add_page_row(Files& files) {
    auto* row = new QWidget;
    QSpinBox* page = spin_box("page", 1, 1, [&files](int chosen) { files.choose_page(chosen); });
    QLabel* count = named(plain_label(), "pages");
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(6, 3, 6, 3);
    layout->addWidget(plain_label("Page"));
    layout->addWidget(page);
    layout->addWidget(count, 1);
    rows_->addWidget(row);
    row->hide();
    const auto refresh = [=, &files] {
        const Document& document = files.session().document();
        if (!document.picture || files.is_busy()) return;  // The number that was typed stays while its page loads.
        const QSignalBlocker quiet(page);
        page->setMaximum(document.picture->pages);
        show_value(page, document.project.page);
        count->setText(QString("of %1").arg(document.picture->pages));
        row->setVisible(document.picture->pages > 1);
    };
    connect(&files.session(), &Session::document_changed, this, refresh);
    connect(&files, &Files::changed, this, refresh);
}

void FileBar::show_offer(const Offer& offer) {
    withdraw(offer.name);
    QWidget* row = offers_[offer.name] = new QWidget;
    row->setAutoFillBackground(true);
    row->setBackgroundRole(QPalette::Button);
    QLabel* text = paragraph(offer.name);
    text->setAlignment(Qt::AlignVCenter);
    text->setText(offer.text);
    auto* layout = new QHBoxLayout(row);
    layout->addWidget(text, 1);
    for (const Offer::Choice& choice : offer.choices) layout->addWidget(button(choice.text, choice.run));
    layout->addWidget(button("Not now", [this, name = offer.name] { withdraw(name); }));
    rows_->insertWidget(0, row);
    row->show();
}

void FileBar::withdraw(const QString& name) {
    const auto offer = offers_.extract(name);
    if (!offer) return;
    offer.mapped()->hide();
    offer.mapped()->deleteLater();  // One of its buttons may be the caller.
}

}  // namespace passlens
