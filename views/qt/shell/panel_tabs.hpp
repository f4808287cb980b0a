#pragma once

#include <QBoxLayout>
#include <QStackedWidget>
#include <QToolButton>

#include "widgets/workspace.hpp"

namespace passlens {

/// One berth's panels, of which one shows. Folded, the left berth is gone, and the others leave their tabs.
class PanelTabs : public QWidget {
    Q_OBJECT

public:
    /// The right berth's tabs are a rail of icons.
    explicit PanelTabs(Workspace::Berth place);

    /// Panels that it held before and are not among these stay its hidden children, until another berth takes them.
    void set_panels(const std::vector<const Workspace::Panel*>& panels);
    const std::vector<const Workspace::Panel*>& panels() const { return panels_; }
    /// Null while it is folded.
    const Workspace::Panel* shown() const { return shown_; }
    /// Null folds it.
    void show_panel(const Workspace::Panel* panel);
    void fold_or_unfold();

Q_SIGNALS:
    void folded_or_unfolded();

private:
    bool is_rail_, keeps_tabs_;
    QWidget* strip_;
    QBoxLayout* tabs_;
    QStackedWidget* stack_;
    std::vector<const Workspace::Panel*> panels_;
    std::vector<QToolButton*> buttons_;
    const Workspace::Panel* shown_ = nullptr;
    const Workspace::Panel* last_shown_ = nullptr;
};

}  // namespace passlens
