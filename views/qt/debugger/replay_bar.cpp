#include "debugger/replay_bar.hpp"

#include "guess/group_side.hpp"

namespace passlens {

ReplayBar::ReplayBar(Viewer& viewer) : viewer_(&viewer), session_(&viewer.session()) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 2, 4, 2);
    layout->setSpacing(2);
    only_in_playback_ = new QWidget;
    only_in_playback_->setLayout(make_playback_row());
    layout->addWidget(only_in_playback_);
    layout->addLayout(make_order_row());
    connect(&timer_, &QTimer::timeout, this, [this] {
        if (viewer_->advance()) return;
        timer_.stop();
        refresh_playback();
    });
    connect(viewer_, &Viewer::changed, this, &ReplayBar::refresh_playback);
}

QLayout* ReplayBar::make_order_row() {
    const auto change_order = [this](const std::function<void(Order&)>& change) {
        Order order = session_->order();
        change(order);
        session_->set_order(order);
    };
    play_ = named(button("▶ Watch it run", [this] { toggle_playing(); }), "watch");
    schedule_ = choice_box<Schedule>(
        "schedule", [=](Schedule schedule) { change_order([&](Order& order) { order.schedule = schedule; }); });
    schedule_->setToolTip(
        "lockstep: all work-items move together, as the author imagined\nserial, reverse, shuffled: one group at a "
        "time\n"
        "gpu: some groups run at once, and drift apart");
    seed_ = spin_box("seed", 0, 9999, [=](int seed) { change_order([&](Order& order) { order.seed = seed; }); });
    resident_ = spin_box("resident groups", 1, 9999,
                         [=](int groups) { change_order([&](Order& order) { order.resident_groups = groups; }); });
    seed_->setPrefix("seed ");
    resident_->setSuffix(" at once");
    group_ = named(new QComboBox, "group size");
    group_->setPlaceholderText("any");
    for (const int side : {2, 4, 8, 16, 32, 64}) group_->addItem(QString::number(side), side);
    connect(group_, &QComboBox::activated, this, [this] {
        session_->edit_kernel([&](KernelSpec& spec) {
            set_group_side(spec, group_->currentData().toInt(), session_->document().kernel_text,
                           session_->diagnosis().inspection);
        });
    });
    auto* row = new QHBoxLayout;
    for (QWidget* widget : std::initializer_list<QWidget*>{play_, plain_label("Schedule"), schedule_, seed_, resident_,
                                                           plain_label("Group side"), group_})
        row->addWidget(widget);
    row->addStretch();
    return row;
}

QLayout* ReplayBar::make_playback_row() {
    position_ = named(new QSlider(Qt::Horizontal), "step");
    caption_ = named(plain_label(), "step caption");
    caption_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    buffer_ = named(new QComboBox, "buffer");
    buffer_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    launch_ = spin_box("after launch", 0, 1, [this](int launch) {
        viewer_->seek(launch == 0 ? 0 : viewer_->playback()->end_of_launch(launch - 1));
    });
    launch_->setPrefix("after launch ");
    connect(position_, &QSlider::valueChanged, this, [this](int position) { viewer_->seek(position); });
    connect(buffer_, &QComboBox::activated, this, [this](int index) {
        viewer_->change([&](View& view) { view.buffer = index == 0 ? std::nullopt : std::optional(index - 1); });
    });
    auto* rows = new QVBoxLayout;
    rows->setContentsMargins({});
    rows->addWidget(caption_);
    rows->addLayout(row_of({position_, button("◀ Step", [this] { step(-1); }), button("Step ▶", [this] { step(1); }),
                            buffer_, launch_, button("Done", [this] { viewer_->leave_playback(); })}));
    return rows;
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
    only_in_playback_->setVisible(shown);
    play_->setEnabled(playback != nullptr);
    play_->setText(timer_.isActive() ? "‖ Pause" : "▶ Watch it run");
    if (!shown) return;
    const Job& job = playback->story().job();
    QStringList names{"all pictures"};
    for (const Buffer& buffer : job.buffers) names.push_back(qt(buffer.name));
    set_items(buffer_, names);
    buffer_->setCurrentIndex(viewer_->view().buffer.value_or(-1) + 1);
    const QSignalBlocker quiet_position(position_);
    const QSignalBlocker quiet_launch(launch_);
    position_->setMaximum(static_cast<int>(playback->end()));
    position_->setValue(static_cast<int>(playback->position()));
    const std::vector<Step>& steps = playback->story().trace().steps;
    launch_->setMaximum(job.launch_count());
    launch_->setValue(playback->position() < steps.size() ? static_cast<int>(steps[playback->position()].launch)
                                                          : job.launch_count());
    caption_->setText(qt(playback->caption()));
}

void ReplayBar::show_kernel(const KernelSpec& spec) {
    const Order& order = session_->order();
    schedule_->setCurrentIndex(static_cast<int>(order.schedule));
    show_value(seed_, static_cast<int>(order.seed));
    show_value(resident_, static_cast<int>(order.resident_groups));
    seed_->setEnabled(order.schedule == Schedule::shuffled || order.schedule == Schedule::gpu);
    resident_->setEnabled(order.schedule == Schedule::gpu);
    const auto side = group_side(spec);
    group_->setEnabled(side.has_value());
    group_->setCurrentIndex(group_->findData(side.value_or(0)));
}

}  // namespace passlens
