#pragma once

#include <QDialog>
#include <QListWidget>
#include <QTextBrowser>

namespace passlens {

/// The pages of docs/, which are built into the program.
class Manual : public QDialog {
public:
    /// It deletes itself when it closes.
    explicit Manual(QWidget* window);

    /// Such as "masks.md#presets". A link out of the manual does nothing.
    void follow(const QUrl& link);

private:
    void style_page();

    QListWidget* contents_;
    QTextBrowser* page_;
};

}  // namespace passlens
