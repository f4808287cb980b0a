#include "debugger/tap_table.hpp"

#include <QHeaderView>

#include "explain/tap_grid.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {

TapTable::TapTable(const OnTap& on_pointed, const OnTap& on_chosen) {
    named(this, "taps");
    setFont(font_of(Type::caption));
    setTextElideMode(Qt::ElideNone);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerPixel);
    setMouseTracking(true);
    setEditTriggers(QAbstractItemView::NoEditTriggers);
    setSelectionMode(QAbstractItemView::NoSelection);
    setTabKeyNavigation(false);
    setWordWrap(false);
    for (QHeaderView* header : {horizontalHeader(), verticalHeader()}) {
        header->hide();
        header->setSectionResizeMode(QHeaderView::Stretch);
    }
    verticalHeader()->setMinimumSectionSize(2 * fontMetrics().height() + 2);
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
    int widest = 0;
    for (const TapGrid::Cell& cell : taps.cells) {
        auto* item = new QTableWidgetItem(qt(cell.text));
        widest = std::max(widest, fontMetrics().size(0, item->text()).width());
        item->setTextAlignment(Qt::AlignCenter);
        if (const MarkStyle* style = cell.style)
            item->setBackground(
                QColor(style->colour[0], style->colour[1], style->colour[2], style->mark == mark_damage ? 60 : 130));
        item->setData(Qt::UserRole, static_cast<int>(cell.tap));
        setItem(cell.place.y, cell.place.x, item);
    }
    horizontalHeader()->setMinimumSectionSize(widest + space::usual);
}

}  // namespace passlens
