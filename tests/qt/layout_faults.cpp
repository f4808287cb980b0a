#include "qt/layout_faults.hpp"

#include <QtWidgets>

#include <fmt/format.h>

namespace passlens {
namespace {

std::string described(const QWidget& widget) {
    std::string text = fmt::format(
        "{} \"{}{}\" of {}x{}", widget.metaObject()->className(), widget.objectName().toStdString(),
        widget.property("text").toString().left(40).prepend(' ').toStdString(), widget.width(), widget.height());
    for (const QWidget* above = widget.parentWidget(); above; above = above->parentWidget())
        if (!above->objectName().isEmpty() && !above->objectName().startsWith("qt_"))
            return text + " in " + above->objectName().toStdString();
    return text;
}

bool cuts_its_text(const QWidget& widget) {
    if (widget.property("elides").toBool()) return false;
    if (const auto* label = qobject_cast<const QLabel*>(&widget)) {
        if (label->text().isEmpty()) return false;
        return label->wordWrap()
                   ? label->heightForWidth(label->width()) > label->height()
                   : label->sizeHint().width() > label->width() || label->sizeHint().height() > label->height();
    }
    if (const auto* box = qobject_cast<const QComboBox*>(&widget)) {
        QStyleOptionComboBox option;
        option.initFrom(box);
        return box->fontMetrics().horizontalAdvance(box->currentText()) >
               box->style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, box).width();
    }
    if (const auto* spin = qobject_cast<const QAbstractSpinBox*>(&widget))
        return spin->fontMetrics().horizontalAdvance(spin->text()) > spin->findChild<QLineEdit*>()->width();
    if (const auto* button = qobject_cast<const QAbstractButton*>(&widget); button && !button->text().isEmpty()) {
        const auto* tool = qobject_cast<const QToolButton*>(button);
        if (tool && tool->toolButtonStyle() == Qt::ToolButtonIconOnly && !tool->icon().isNull()) return false;
        constexpr int padding_to_spare = 8;
        return button->sizeHint().width() - padding_to_spare > button->width() ||
               button->fontMetrics().height() > button->height();
    }
    return false;
}

/// What a scroll area holds may leave it only in a direction in which it scrolls.
bool leaves_its_parent(const QWidget& widget) {
    const QWidget& parent = *widget.parentWidget();
    if (const auto* area = qobject_cast<const QAbstractScrollArea*>(parent.parentWidget());
        area && area->viewport() == &parent)
        return qobject_cast<const QScrollArea*>(area) &&
               ((area->horizontalScrollBarPolicy() == Qt::ScrollBarAlwaysOff && widget.width() > parent.width()) ||
                (area->verticalScrollBarPolicy() == Qt::ScrollBarAlwaysOff && widget.height() > parent.height()));
    return !parent.rect().contains(widget.geometry());
}

void look_into(const QWidget& parent, std::vector<std::string>& faults) {
    QList<QWidget*> children = parent.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    // A thin handle reaches over its neighbours, to be caught.
    children.removeIf([](const QWidget* child) {
        return !child->isVisible() || child->isWindow() || qobject_cast<const QSplitterHandle*>(child);
    });
    for (qsizetype index = 0; index < children.size(); ++index) {
        const QWidget& child = *children[index];
        if (cuts_its_text(child)) faults.push_back(described(child) + " cuts its text");
        if (child.size().isEmpty()) continue;
        if (leaves_its_parent(child)) faults.push_back(described(child) + " leaves its parent");
        for (const QWidget* other : children.mid(0, index))
            if (child.geometry().intersects(other->geometry()) && !child.property("floats").toBool() &&
                !other->property("floats").toBool())
                faults.push_back(described(child) + " overlaps " + described(*other));
        look_into(child, faults);
    }
}

}  // namespace

std::vector<std::string> layout_faults(const QWidget& window) {
    std::vector<std::string> faults;
    look_into(window, faults);
    return faults;
}

}  // namespace passlens
