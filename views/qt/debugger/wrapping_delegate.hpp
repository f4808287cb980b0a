#pragma once

#include <QAbstractItemView>
#include <QStyledItemDelegate>

namespace passlens {

/// Wraps an item's text, within a word if it must, and makes its row as high as that takes.
class WrappingDelegate : public QStyledItemDelegate {
public:
    /// Becomes the delegate of this list or tree.
    explicit WrappingDelegate(QAbstractItemView& view);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    int width_of(const QModelIndex& index) const;

    QAbstractItemView* view_;
};

}  // namespace passlens
