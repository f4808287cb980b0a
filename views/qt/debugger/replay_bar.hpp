#pragma once

#include <QPushButton>
#include <QSlider>
#include <QTimer>
#include <QToolButton>

#include "debugger/order_popup.hpp"
#include "widgets/viewer.hpp"

namespace passlens {

/// One row under the pictures: it plays the schedule, chooses it, and holds the legend.
class ReplayBar : public QWidget {
public:
    explicit ReplayBar(Viewer& viewer);

    void show_kernel(const KernelSpec& spec);
    void toggle_playing();
    void step(int steps);

private:
    QWidget* make_stepping();
    void refresh_playback();

    Viewer* viewer_;
    QPushButton *play_, *order_;
    QToolButton* groups_;
    OrderPopup* order_popup_;
    QSlider* position_;
    QWidget* stepping_;
    QTimer timer_;
};

}  // namespace passlens
