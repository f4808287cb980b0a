#pragma once

#include <QDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QTreeWidget>

namespace passlens {

/// Finds any action of the menus by a few of its letters, and runs it.
class CommandPalette : public QDialog {
public:
    /// It deletes itself when it closes.
    explicit CommandPalette(const QMenuBar& menus);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void add_actions(QMenu& menu, const QString& path);
    void filter(const QString& typed);
    void run(const QTreeWidgetItem* item);

    struct Entry {
        QAction* action;
        QString place;
    };

    std::vector<Entry> entries_;
    QLineEdit* search_;
    QTreeWidget* list_;
};

}  // namespace passlens
