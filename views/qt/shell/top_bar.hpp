#pragma once

#include <QComboBox>
#include <QHBoxLayout>
#include <QMenuBar>
#include <QToolButton>

#include "documents/files.hpp"
#include "widgets/mode.hpp"

namespace passlens {

/// The window's one row of chrome: the modes, the menus, what is open, and the device.
class TopBar : public QWidget {
public:
    enum class Spot { none, home, mode, tool, help };

    explicit TopBar(Files& files);

    QMenuBar& menus() const { return *menus_; }
    void add_button(Spot spot, QAction* action);
    /// On a page with no pictures, what is about them is hidden.
    void show_document_controls(bool are_shown);
    void open_input_settings() { input_->click(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void add_page_chooser(QHBoxLayout& row);
    void follow_document();
    void follow_results();

    Files* files_;
    QMenuBar* menus_;
    QHBoxLayout *modes_, *tools_, *helps_;
    QWidget* document_controls_;
    QToolButton* input_;
    QComboBox* device_;
};

}  // namespace passlens
