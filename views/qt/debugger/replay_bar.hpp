#pragma once

#include <QCheckBox>
#include <QSlider>

#include "widgets/fields.hpp"
#include "widgets/viewer.hpp"

namespace passlens {

/// Chooses the schedule, and plays it.
class ReplayBar : public QWidget {
public:
    explicit ReplayBar(Viewer& viewer);

    void show_kernel(const KernelSpec& spec);
    void toggle_playing();
    void step(int steps);

private:
    QLayout* make_order_row();
    QLayout* make_playback_row();

    void refresh_playback();

    Viewer* viewer_;
    Session* session_;
    QComboBox *schedule_ = nullptr, *group_ = nullptr, *buffer_ = nullptr;
    QSpinBox *seed_ = nullptr, *resident_ = nullptr, *launch_ = nullptr;
    QPushButton* play_ = nullptr;
    QWidget* only_in_playback_ = nullptr;
    QSlider* position_ = nullptr;
    QLabel* caption_ = nullptr;
    QTimer timer_;
};

}  // namespace passlens
