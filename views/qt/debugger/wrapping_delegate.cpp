#include "debugger/wrapping_delegate.hpp"

#include <QHeaderView>
#include <QListView>
#include <QPainter>
#include <QTextLayout>
#include <QTreeView>
#include <QtMath>

#include "widgets/design.hpp"

namespace passlens {
namespace {

/// Returns its height.
int wrap_in_cell(QTextLayout& text, int cell_width) {
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    text.setTextOption(option);
    qreal height = 0;
    text.beginLayout();
    for (QTextLine line = text.createLine(); line.isValid(); line = text.createLine()) {
        line.setLineWidth(std::max(cell_width - 2 * space::tight, space::wide));
        line.setPosition({0, height});
        height += line.height();
    }
    text.endLayout();
    return qCeil(height);
}

}  // namespace

WrappingDelegate::WrappingDelegate(QAbstractItemView& view) : QStyledItemDelegate(&view), view_(&view) {
    view.setItemDelegate(this);
    view.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    view.setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    view.setTextElideMode(Qt::ElideNone);
    if (auto* list = qobject_cast<QListView*>(&view))
        list->setWordWrap(true);  // Which lays it out again when its width changes.
    if (const auto* tree = qobject_cast<QTreeView*>(&view))
        connect(
            tree->header(), &QHeaderView::sectionResized, this, [this] { Q_EMIT sizeHintChanged({}); },
            Qt::QueuedConnection);
}

int WrappingDelegate::width_of(const QModelIndex& index) const {
    const auto* tree = qobject_cast<const QTreeView*>(view_);
    if (!tree) return view_->viewport()->width();
    const int indents = index.column() > 0 ? 0 : index.parent().isValid() ? 2 : 1;
    return tree->columnWidth(index.column()) - indents * tree->indentation();
}

void WrappingDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    QStyleOptionViewItem item = option;
    initStyleOption(&item, index);
    QTextLayout text(std::exchange(item.text, {}), item.font);
    view_->style()->drawControl(QStyle::CE_ItemViewItem, &item, painter, view_);
    const int height = wrap_in_cell(text, item.rect.width());
    painter->save();
    painter->setPen(item.palette.color(QPalette::Text));
    text.draw(painter, item.rect.topLeft() + QPoint(space::tight, (item.rect.height() - height) / 2));
    painter->restore();
}

QSize WrappingDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    QStyleOptionViewItem item = option;
    initStyleOption(&item, index);
    QTextLayout text(item.text, item.font);
    const int width = width_of(index);
    return {width, std::max(wrap_in_cell(text, width), item.fontMetrics.height()) + 2 * space::tight};
}

}  // namespace passlens
