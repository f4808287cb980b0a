#pragma once

#include <QBoxLayout>
#include <QStackedWidget>
#include <QToolButton>

#include "widgets/workspace.hpp"

namespace passlens {

/// One berth's panels, of which one shows. A click on its tab folds it away, and leaves only the tabs.
class PanelTabs : public QWidget {
    Q_OBJECT

public:
    /// As a rail, the tabs are a column of icons on its right.
    explicit PanelTabs(bool is_rail);

    /// Panels that it held before and are not among these stay its hidden children, until another berth takes them.
    void set_panels(const std::vector<const Workspace::Panel*>& panels);
    const std::vector<const Workspace::Panel*>& panels() const { return panels_; }
    /// Null while it is folded.
    const Workspace::Panel* shown() const { return shown_; }
    /// Null folds it.
    void show_panel(const Workspace::Panel* panel);

Q_SIGNALS:
    void folded_or_unfolded();

private:
    bool is_rail_;
    QWidget* strip_;
    QBoxLayout* tabs_;
    QStackedWidget* stack_;
    std::vector<const Workspace::Panel*> panels_;
    std::vector<QToolButton*> buttons_;
    const Workspace::Panel* shown_ = nullptr;
};

}  // namespace passlens
