#include "widgets/fields.hpp"

#include "base/text.hpp"
#include "widgets/design.hpp"

namespace passlens {

std::optional<double> try_typed_number(const QString& text) {
    const QStringList parts = QString(text).replace(',', '.').replace(QChar(0x2212), '-').split('/');
    const auto numerator = parse_number(parts[0].toStdString());
    const auto denominator = parts.size() == 2 ? parse_number(parts[1].toStdString()) : 1.0;
    if (parts.size() > 2 || !numerator || denominator.value_or(0) == 0) return std::nullopt;
    return *numerator / *denominator;
}

double typed_number(const QString& text) {
    if (const auto number = try_typed_number(text)) return *number;
    throw InputError("\"{}\" is not a number. Type one such as 2, -0.5 or 1/9.", text.toStdString());
}

NumberField::NumberField(const QString& name, const std::function<void(const QString&)>& on_edit) {
    named(this, name);
    // Not for "0", which is how "0.5" begins.
    connect(this, &QLineEdit::textEdited, this, [on_edit](const QString& typed) {
        if (try_typed_number(typed).value_or(0) != 0) on_edit(typed);
    });
    connect(this, &QLineEdit::editingFinished, this, [this, on_edit] {
        if (isModified()) on_edit(text());
        setModified(false);
    });
}

void NumberField::show_number(double number) {
    if (try_typed_number(text()) != number) setText(qt(fmt::format("{:.12g}", number)));
}

QSpinBox* spin_box(const QString& name, int least, int most, const std::function<void(int)>& on_edit) {
    auto* box = named(new QSpinBox, name);
    box->setRange(least, most);
    QObject::connect(box, &QSpinBox::valueChanged, box, on_edit);
    return box;
}

void add_captioned(QToolBar& bar, const QString& caption, QWidget* widget) {
    QLabel* label = plain_label(caption);
    label->setContentsMargins(10, 0, 4, 0);
    bar.addWidget(label);
    bar.addWidget(widget);
}

QHBoxLayout* row_of(std::initializer_list<QWidget*> widgets) {
    auto* row = new QHBoxLayout;
    const QWidget& first = **widgets.begin();
    for (QWidget* widget : widgets) row->addWidget(widget, typeid(*widget) == typeid(first) ? 1 : 0);
    return row;
}

QPushButton* button(const QString& text, const std::function<void()>& on_click) {
    auto* made = named(new QPushButton(text), text);
    QObject::connect(made, &QPushButton::clicked, made, on_click);
    return made;
}

QLabel* paragraph(const QString& name) {
    QLabel* label = named(plain_label(), name);
    label->setWordWrap(true);
    label->setAlignment(Qt::AlignTop);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setMinimumWidth(1);  // Or one long word would widen the panel.
    return label;
}

QLabel* section_title(const QString& text) {
    QLabel* label = plain_label(text);
    label->setFont(font_of(Type::strong));
    return label;
}

QLabel* footnote(const QString& name, const QString& text) {
    QLabel* label = paragraph(name);
    label->setText(text);
    label->setFont(font_of(Type::caption));
    set_tint(label, Tint::quiet);
    return label;
}

void show_paragraph(QLabel* label, const std::string& text) {
    label->setText(qt(text));
    label->setVisible(!text.empty());
}

void set_items(QComboBox* box, const QStringList& items) {
    bool same = box->count() == items.size();
    for (int index = 0; same && index < box->count(); ++index) same = box->itemText(index) == items[index];
    if (same) return;
    box->clear();
    box->addItems(items);
}

}  // namespace passlens
