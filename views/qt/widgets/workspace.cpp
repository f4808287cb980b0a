#include "widgets/workspace.hpp"

#include <QScrollArea>

namespace passlens {

void Workspace::add_panel(QWidget* widget, Panel panel) {
    panel.widget = widget;
    panels_.push_back(std::move(panel));
}

void Workspace::add_scrolling_panel(QWidget* widget, Panel panel) {
    auto* area = new QScrollArea;
    area->setWidget(widget);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    add_panel(area, std::move(panel));
}

void Workspace::add_bar(QWidget* widget, Bar bar) {
    bar.widget = widget;
    bars_.push_back(std::move(bar));
}

}  // namespace passlens
