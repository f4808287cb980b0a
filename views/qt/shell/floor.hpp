#pragma once

#include <QSplitter>

#include "shell/panel_tabs.hpp"

namespace passlens {

/// Lays the workspaces' panels and bars out round the pictures, as a mode wants them.
class Floor : public QSplitter {
    Q_OBJECT

public:
    Floor(QWidget* pictures, QWidget* filmstrip, std::span<Workspace* const> workspaces);

    void arrange(Mode mode, Workspace::Subject subject);
    /// These do nothing if the mode has no such panel.
    void show_panel(const QString& title);
    void show_exhibit(Exhibit exhibit);
    /// The titles of those that the mode offers.
    QStringList panels_on_offer() const;
    PanelTabs& berth(Workspace::Berth place) const;
    void fold_or_unfold(Workspace::Berth place) const;

Q_SIGNALS:
    void changed();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct HeldBar {
        const Workspace::Bar* bar;
        QWidget* holder;
    };

    void show_first(const std::function<bool(const Workspace::Panel&)>& is_wanted);
    void share_out_room();
    /// Where the user's choices for this berth, in the present mode, are remembered.
    QString setting_for(Workspace::Berth place, const char* name) const;
    void remember_shares() const;

    std::vector<const Workspace::Panel*> panels_;
    std::vector<HeldBar> bars_;
    QSplitter* middle_;
    PanelTabs *left_, *bottom_, *right_;
    std::optional<std::pair<Mode, Workspace::Subject>> arranged_;
};

}  // namespace passlens
