#include "debugger/tap_table.hpp"

#include <QHeaderView>

#include "explain/tap_grid.hpp"
#include "widgets/fields.hpp"

namespace passlens {

TapTable::TapTable(const OnTap& on_pointed, const OnTap& on_chosen) {
    named(this, "taps");
    QFont small = font();
    small.setPointSizeF(font().pointSizeF() * 0.85);
    setFont(small);
    setMouseTracking(true);
    setEditTriggers(QAbstractItemView::NoEditTriggers);
    setSelectionMode(QAbstractItemView::NoSelection);
    setTabKeyNavigation(false);
    setWordWrap(false);
    for (QHeaderView* header : {horizontalHeader(), verticalHeader()}) {
        header->hide();
        header->setSectionResizeMode(QHeaderView::Stretch);
    }
    horizontalHeader()->setMinimumSectionSize(QFontMetrics(small).horizontalAdvance("255 ≠ 255") + 8);
    verticalHeader()->setMinimumSectionSize(2 * QFontMetrics(small).height() + 4);
    const auto at_cell = [this](const OnTap& call) {
        return [this, call](int row, int column) {
            if (const QTableWidgetItem* cell = item(row, column)) call(cell->data(Qt::UserRole).toInt());
        };
    };
    connect(this, &QTableWidget::cellEntered, this, at_cell(on_pointed));
    connect(this, &QTableWidget::currentCellChanged, this, at_cell(on_pointed));
    connect(this, &QTableWidget::cellClicked, this, at_cell(on_chosen));
    connect(this, &QTableWidget::cellActivated, this, at_cell(on_chosen));
}

void TapTable::show_taps(const std::vector<Tap>& shown) {
    const QSignalBlocker quiet(this);
    clear();
    const TapGrid taps(shown);
    setColumnCount(taps.size.width);
    setRowCount(taps.size.height);
    for (const TapGrid::Cell& cell : taps.cells) {
        auto* item = new QTableWidgetItem(qt(cell.values + "\n" + cell.source).trimmed());
        item->setTextAlignment(Qt::AlignCenter);
        if (const MarkStyle* style = cell.style)
            item->setBackground(
                QColor(style->colour[0], style->colour[1], style->colour[2], style->mark == mark_damage ? 60 : 130));
        item->setData(Qt::UserRole, static_cast<int>(cell.tap));
        setItem(cell.place.y, cell.place.x, item);
    }
}

}  // namespace passlens
