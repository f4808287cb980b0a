#include "shell/panel_tabs.hpp"

#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {

PanelTabs::PanelTabs(Workspace::Berth place)
    : is_rail_(place == Workspace::Berth::right),
      keeps_tabs_(place != Workspace::Berth::left),
      strip_(new QWidget),
      tabs_(new QBoxLayout(is_rail_ ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight, strip_)),
      stack_(new QStackedWidget) {
    tabs_->setContentsMargins(space::tight, space::tight, space::tight, is_rail_ ? space::tight : 0);
    tabs_->setSpacing(is_rail_ ? space::tight : 0);
    tabs_->addStretch();
    auto* layout = new QBoxLayout(is_rail_ ? QBoxLayout::RightToLeft : QBoxLayout::TopToBottom, this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(strip_);
    layout->addWidget(stack_, 1);
}

void PanelTabs::set_panels(const std::vector<const Workspace::Panel*>& panels) {
    qDeleteAll(std::exchange(buttons_, {}));
    while (stack_->count() > 0) stack_->removeWidget(stack_->widget(0));
    panels_ = panels;
    last_shown_ = panels.empty() ? nullptr : panels[0];
    for (const Workspace::Panel* panel : panels) {
        stack_->addWidget(panel->widget);
        auto* tab = buttons_.emplace_back(named(new QToolButton, panel->title + " tab"));
        tab->setText(panel->title);
        tab->setIcon(icon_of(panel->icon));
        tab->setToolButtonStyle(is_rail_ ? Qt::ToolButtonTextUnderIcon : Qt::ToolButtonTextOnly);
        tab->setCheckable(true);
        tab->setAutoRaise(true);
        tab->setFocusPolicy(Qt::TabFocus);
        tab->setProperty("tab", !is_rail_);
        if (keeps_tabs_) tab->setToolTip("Show this panel, or fold it away");
        if (is_rail_) {
            tab->setFont(font_of(Type::caption));
            tab->setIconSize({20, 20});
            tab->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        }
        connect(tab, &QToolButton::clicked, this,
                [this, panel] { show_panel(keeps_tabs_ && panel == shown_ ? nullptr : panel); });
        tabs_->insertWidget(tabs_->count() - 1, tab);
    }
    strip_->setVisible(keeps_tabs_ || panels.size() > 1);
}

void PanelTabs::show_panel(const Workspace::Panel* panel) {
    const bool was_folded = std::exchange(shown_, panel) == nullptr;
    for (size_t index = 0; index < panels_.size(); ++index) buttons_[index]->setChecked(panels_[index] == panel);
    if (panel) stack_->setCurrentWidget((last_shown_ = panel)->widget);
    setVisible(panel || (keeps_tabs_ && !panels_.empty()));
    stack_->setVisible(panel != nullptr);
    if (was_folded != (panel == nullptr)) Q_EMIT folded_or_unfolded();
}

void PanelTabs::fold_or_unfold() {
    show_panel(shown_ ? nullptr : last_shown_);
}

}  // namespace passlens
