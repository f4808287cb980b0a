#include "widgets/slim_row.hpp"

#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {

QToolButton* slim_button(const QString& name, const QString& icon, const std::function<void()>& on_click) {
    auto* made = named(new QToolButton, name);
    made->setText(name);
    made->setToolTip(name);
    if (!icon.isEmpty()) made->setIcon(icon_of(icon));
    made->setAutoRaise(true);
    made->setFocusPolicy(Qt::TabFocus);
    QObject::connect(made, &QToolButton::clicked, made, on_click);
    return made;
}

QWidget* slim_row(std::initializer_list<QWidget*> widgets) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(space::tight, space::tight / 2, space::tight, space::tight / 2);
    layout->setSpacing(space::tight);
    for (QWidget* widget : widgets) layout->addWidget(widget, layout->count() == 0 ? 1 : 0);
    return row;
}

}  // namespace passlens
