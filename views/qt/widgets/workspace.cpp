#include "widgets/workspace.hpp"

#include <QScrollArea>

#include "widgets/fields.hpp"

namespace passlens {

void Workspace::add_dock(const QString& title, QWidget* panel, Dock dock) {
    dock.widget = named(new QDockWidget(title), title + " panel");
    dock.widget->setFeatures(QDockWidget::DockWidgetMovable);
    dock.widget->setWidget(panel);
    // Elsewhere a tab, or the panel itself, says what it is.
    if (dock.berth != Berth::lower_right) dock.widget->setTitleBarWidget(new QWidget);
    docks_.push_back(std::move(dock));
}

QDockWidget* Workspace::add_scrolling_dock(const QString& title, QWidget* panel, Dock dock) {
    auto* area = new QScrollArea;
    area->setWidget(panel);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setMinimumWidth(area->fontMetrics().horizontalAdvance('0') * 38);
    add_dock(title, area, std::move(dock));
    return docks_.back().widget;
}

void Workspace::set_in_use(bool in_use) {
    for (const Dock& dock : docks_)
        if (!dock.is_shared) dock.widget->setVisible(in_use);
    for (const Bar& bar : bars_) bar.widget->setVisible(in_use);
}

void Workspace::show_exhibit(Exhibit exhibit, const std::vector<Listing>& /*listings*/) {
    for (const Dock& dock : docks_)
        if (std::ranges::count(dock.exhibits, exhibit) > 0 && !dock.widget->isHidden()) dock.widget->raise();
}

}  // namespace passlens
