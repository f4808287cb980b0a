#include "debugger/replay_bar.hpp"

#include "debugger/debugger_parts.hpp"
#include "debugger/legend.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {
namespace {

QToolButton* replay_button(const QString& name, const QString& icon, const QString& tip) {
    auto* made = named(new QToolButton, name);
    made->setIcon(icon_of(icon));
    made->setToolTip(tip);
    made->setAutoRaise(true);
    return made;
}

}  // namespace

ReplayBar::ReplayBar(Viewer& viewer)
    : viewer_(&viewer),
      play_(quiet_button("watch", "Play the replay slowly, group by group (then Space)", [this] { toggle_playing(); })),
      order_(quiet_button("order", "Choose the order in which the replay runs the groups, and their size",
                          [this] { order_popup_->pop_up(); })),
      groups_(replay_button("work-groups", "grid_on",
                            "Work-groups (G): draw their grid, and the halo that the one under the mouse reads")),
      order_popup_(new OrderPopup(viewer.session(), order_)),
      position_(named(new QSlider(Qt::Horizontal), "step")),
      stepping_(make_stepping()) {
    play_->setFlat(false);
    order_->setIcon(icon_of("shuffle"));
    groups_->setCheckable(true);
    QHBoxLayout* row = bar_row(this, 34);
    row->addWidget(play_);
    row->addWidget(stepping_, 1);
    row->addWidget(order_);
    row->addWidget(groups_);
    row->addWidget(new Legend(viewer), 1);
    connect(groups_, &QToolButton::clicked, this,
            [this](bool on) { viewer_->change([&](View& view) { view.shows_groups = on; }); });
    connect(&timer_, &QTimer::timeout, this, [this] {
        if (viewer_->advance()) return;
        timer_.stop();
        refresh_playback();
    });
    connect(viewer_, &Viewer::changed, this, &ReplayBar::refresh_playback);
}

QWidget* ReplayBar::make_stepping() {
    QToolButton* back = replay_button("step back", "chevron_left", "One step back ([)");
    QToolButton* on = replay_button("step on", "chevron_right", "One step on (])");
    position_->setToolTip("How far the replay has come");
    connect(back, &QToolButton::clicked, this, [this] { step(-1); });
    connect(on, &QToolButton::clicked, this, [this] { step(1); });
    connect(position_, &QSlider::valueChanged, this, [this](int position) { viewer_->seek(position); });
    auto* stepping = new QWidget;
    stepping->setLayout(new QHBoxLayout);
    stepping->layout()->setContentsMargins({});
    stepping->layout()->setSpacing(0);
    for (QWidget* part : std::initializer_list<QWidget*>{back, position_, on}) stepping->layout()->addWidget(part);
    return stepping;
}

void ReplayBar::step(int steps) {
    timer_.stop();
    viewer_->step(steps);
}

void ReplayBar::toggle_playing() {
    if (timer_.isActive()) return step(0);
    if (const auto interval = viewer_->start_slow_motion()) timer_.start(*interval);
    refresh_playback();
}

void ReplayBar::refresh_playback() {
    const Playback* playback = viewer_->playback();
    const bool shown = playback && viewer_->view().arrangement == Arrangement::playback;
    if (!viewer_->is_in_slow_motion()) timer_.stop();
    stepping_->setVisible(shown);
    groups_->setChecked(viewer_->view().shows_groups);
    groups_->setEnabled(playback != nullptr);
    play_->setEnabled(playback != nullptr);
    play_->setText(timer_.isActive() ? "Pause" : shown ? "Play" : "Watch it run");
    play_->setIcon(icon_of(timer_.isActive() ? "pause" : "play_arrow"));
    if (!shown) return;
    const QSignalBlocker quiet(position_);
    position_->setMaximum(static_cast<int>(playback->end()));
    position_->setValue(static_cast<int>(playback->position()));
}

void ReplayBar::show_kernel(const KernelSpec& spec) {
    order_->setText("Schedule: " + qt(name_of(viewer_->session().order().schedule)));
    order_popup_->show_kernel(spec);
}

}  // namespace passlens
