#pragma once

#include <QDockWidget>

#include "canvas/exhibit.hpp"

namespace passlens {

/// The panels for one kind of work. It makes them and says where they go; the window places them, and owns them from
/// then on. No workspace knows another.
class Workspace : public QObject {
public:
    /// Docks in one berth are tabs.
    enum class Berth { left, bottom, right, lower_right };
    /// Of a bar as wide as the pictures.
    enum class Level { top, under_pictures, bottom };

    struct Dock {
        Berth berth;
        int tab = 0;                    ///< Lower numbers come first, whichever workspace they are of.
        bool is_shared = false;         ///< It stays while another workspace is in use.
        std::vector<Exhibit> exhibits;  ///< A lesson that asks for one of these means this dock.
        QDockWidget* widget = nullptr;
    };
    struct Bar {
        Level level;
        QWidget* widget;
    };

    const std::vector<Dock>& docks() const { return docks_; }
    const std::vector<Bar>& bars() const { return bars_; }

    /// Shows or hides what is this workspace's alone.
    void set_in_use(bool in_use);
    /// Brings its first dock to the front.
    void raise() { docks_.front().widget->raise(); }
    virtual void show_exhibit(Exhibit exhibit, const std::vector<Listing>& listings);
    /// Whether its panels have done their own slow work.
    virtual bool is_at_rest() const { return true; }

protected:
    void add_dock(const QString& title, QWidget* panel, Dock dock);
    /// Puts the panel in a scroll area. Returns its dock.
    QDockWidget* add_scrolling_dock(const QString& title, QWidget* panel, Dock dock);
    void add_bar(Level level, QWidget* bar) { bars_.push_back({level, bar}); }

private:
    std::vector<Dock> docks_;
    std::vector<Bar> bars_;
};

}  // namespace passlens
