#include "shell/panel_tabs.hpp"

#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {

PanelTabs::PanelTabs(bool is_rail)
    : is_rail_(is_rail),
      strip_(new QWidget),
      tabs_(new QBoxLayout(is_rail ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight, strip_)),
      stack_(new QStackedWidget) {
    tabs_->setContentsMargins(space::tight, space::tight, space::tight, is_rail ? space::tight : 0);
    tabs_->setSpacing(is_rail ? space::tight : 0);
    tabs_->addStretch();
    auto* layout = new QBoxLayout(is_rail ? QBoxLayout::RightToLeft : QBoxLayout::TopToBottom, this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(strip_);
    layout->addWidget(stack_, 1);
}

void PanelTabs::set_panels(const std::vector<const Workspace::Panel*>& panels) {
    qDeleteAll(std::exchange(buttons_, {}));
    while (stack_->count() > 0) stack_->removeWidget(stack_->widget(0));
    panels_ = panels;
    for (const Workspace::Panel* panel : panels) {
        stack_->addWidget(panel->widget);
        auto* tab = buttons_.emplace_back(named(new QToolButton, panel->title + " tab"));
        tab->setText(panel->title);
        tab->setIcon(icon_of(panel->icon));
        tab->setToolButtonStyle(is_rail_ ? Qt::ToolButtonTextUnderIcon : Qt::ToolButtonTextOnly);
        tab->setCheckable(true);
        tab->setAutoRaise(true);
        tab->setFocusPolicy(Qt::TabFocus);
        if (is_rail_) {
            tab->setFont(font_of(Type::caption));
            tab->setIconSize({20, 20});
            tab->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        }
        connect(tab, &QToolButton::clicked, this, [this, panel] { show_panel(panel == shown_ ? nullptr : panel); });
        tabs_->insertWidget(tabs_->count() - 1, tab);
    }
    strip_->setVisible(is_rail_ || panels.size() > 1);
    setVisible(!panels.empty());
}

void PanelTabs::show_panel(const Workspace::Panel* panel) {
    const bool was_folded = std::exchange(shown_, panel) == nullptr;
    for (size_t index = 0; index < panels_.size(); ++index) buttons_[index]->setChecked(panels_[index] == panel);
    if (panel) stack_->setCurrentWidget(panel->widget);
    stack_->setVisible(panel != nullptr);
    if (was_folded != (panel == nullptr)) Q_EMIT folded_or_unfolded();
}

}  // namespace passlens
