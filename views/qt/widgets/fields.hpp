#pragma once

#include <QComboBox>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QToolBar>
#include <functional>
#include <optional>

#include "base/names.hpp"
#include "widgets/qt_text.hpp"

// Small inputs. Each calls back only when the user changes it, and has a name for tests and screen readers.
namespace passlens {

/// A number or a fraction, with a decimal point or a decimal comma.
std::optional<double> try_typed_number(const QString& text);
/// The same, or an InputError.
double typed_number(const QString& text);

template <typename Widget>
Widget* named(Widget* widget, const QString& name) {
    widget->setObjectName(name);
    widget->setAccessibleName(name);
    return widget;
}

/// Calls back at each keystroke that leaves a number, and with any text when editing ends.
class NumberField : public QLineEdit {
public:
    NumberField(const QString& name, const std::function<void(const QString&)>& on_edit);
    /// Leaves text alone that already means this number.
    void show_number(double number);
};

QSpinBox* spin_box(const QString& name, int least, int most, const std::function<void(int)>& on_edit);

/// Sets a value without calling back.
template <typename Widget, typename Value>
void show_value(Widget* widget, Value value) {
    const QSignalBlocker quiet(widget);
    if (widget->value() != value) widget->setValue(value);
}

template <typename Enum>
QComboBox* choice_box(const QString& name, const std::function<void(Enum)>& on_edit) {
    auto* box = named(new QComboBox, name);
    for (const std::string_view word : Names<Enum>::words) box->addItem(qt(word));
    QObject::connect(box, &QComboBox::activated, box, [on_edit](int index) { on_edit(static_cast<Enum>(index)); });
    return box;
}

/// Named by its text.
QPushButton* button(const QString& text, const std::function<void()>& on_click);

/// Plain text that wraps and can be selected.
QLabel* paragraph(const QString& name);
/// Of a part of a panel.
QLabel* section_title(const QString& text);
/// A paragraph in small, quiet letters.
QLabel* footnote(const QString& name, const QString& text = {});
/// Hides the label if there is no text.
void show_paragraph(QLabel* label, const std::string& text);

/// Leaves a box alone that already has these.
void set_items(QComboBox* box, const QStringList& items);

void add_captioned(QToolBar& bar, const QString& caption, QWidget* widget);

/// Side by side. The first, and others of its kind, share any spare room.
QHBoxLayout* row_of(std::initializer_list<QWidget*> widgets);

}  // namespace passlens
