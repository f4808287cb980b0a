#include "qt/mask_grid.hpp"

#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QStyledItemDelegate>

#include "qt/fields.hpp"
#include "qt/mask_model.hpp"

namespace passlens {
namespace {

class WeightDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                          const QModelIndex& index) const override {
        auto* editor = new QLineEdit(parent);
        editor->setAlignment(Qt::AlignCenter);
        // A number that is still being typed, such as "-", is no mistake yet.
        connect(editor, &QLineEdit::textEdited, editor, [cell = QPersistentModelIndex(index)](const QString& text) {
            if (try_typed_number(text)) const_cast<QAbstractItemModel*>(cell.model())->setData(cell, text);
        });
        return editor;
    }

    void setEditorData(QWidget* editor, const QModelIndex& index) const override {
        if (!static_cast<QLineEdit*>(editor)->isModified()) QStyledItemDelegate::setEditorData(editor, index);
    }
};

}  // namespace

MaskGrid::MaskGrid(Session& session) : session_(&session) {
    setObjectName("mask");
    setAccessibleName("Mask weights");
    setModel(new MaskModel(session, this));
    setItemDelegate(new WeightDelegate(this));
    setEditTriggers(DoubleClicked | SelectedClicked | EditKeyPressed | AnyKeyPressed);
    setTabKeyNavigation(false);
    setWordWrap(false);
    setMinimumHeight(110);
    setMaximumHeight(fontMetrics().height() * 19);
    for (QHeaderView* header : {horizontalHeader(), verticalHeader()}) {
        header->hide();
        header->setMinimumSectionSize(1);
    }
    connect(model(), &QAbstractItemModel::modelReset, this, &MaskGrid::size_cells);
}

void MaskGrid::size_cells() {
    const QSize room = maximumViewportSize();
    const int letter = fontMetrics().horizontalAdvance('0');
    horizontalHeader()->setDefaultSectionSize(std::max(room.width() / std::max(model()->columnCount(), 1), 5 * letter));
    verticalHeader()->setDefaultSectionSize(
        std::max(room.height() / std::max(model()->rowCount(), 1), fontMetrics().height() + 2));
}

void MaskGrid::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    size_cells();
}

void MaskGrid::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Delete && event->key() != Qt::Key_Backspace) return QTableView::keyPressEvent(event);
    session_->edit_stage([&](Stage& stage) {
        for (const QModelIndex& cell : selectedIndexes()) stage.mask.at(cell.column(), cell.row()) = 0;
    });
}

}  // namespace passlens
