#include "debugger/playback_bar.hpp"

#include "widgets/fields.hpp"

namespace passlens {

PlaybackBar::PlaybackBar(Viewer& viewer)
    : viewer_(&viewer),
      caption_(new ShorteningLabel("step caption")),
      buffer_(named(new QComboBox, "buffer")),
      launch_(spin_box("after launch", 0, 1, [this](int launch) {
          viewer_->seek(launch == 0 ? 0 : viewer_->playback()->end_of_launch(launch - 1));
      })) {
    buffer_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    buffer_->setToolTip("Watch one buffer alone");
    launch_->setPrefix("after launch ");
    launch_->setToolTip("Go to the end of a launch");
    QPushButton* done = button("Done", [this] { viewer_->leave_playback(); });
    done->setToolTip("Go back to the result");
    QHBoxLayout* row = bar_row(this, 32);
    row->addWidget(caption_, 1);
    for (QWidget* part : std::initializer_list<QWidget*>{buffer_, launch_, done}) row->addWidget(part);
    hide();
    connect(buffer_, &QComboBox::activated, this, [this](int index) {
        viewer_->change([&](View& view) { view.buffer = index == 0 ? std::nullopt : std::optional(index - 1); });
    });
    connect(viewer_, &Viewer::changed, this, &PlaybackBar::refresh);
}

void PlaybackBar::refresh() {
    const Playback* playback = viewer_->playback();
    const bool shown = playback && viewer_->view().arrangement == Arrangement::playback;
    setVisible(shown);
    if (!shown) return;
    const Job& job = playback->story().job();
    QStringList names{"All pictures"};
    for (const Buffer& buffer : job.buffers) names.push_back(qt(buffer.name));
    set_items(buffer_, names);
    buffer_->setCurrentIndex(viewer_->view().buffer.value_or(-1) + 1);
    const QSignalBlocker quiet(launch_);
    const std::vector<Step>& steps = playback->story().trace().steps;
    launch_->setVisible(job.launch_count() > 1);
    launch_->setMaximum(job.launch_count());
    launch_->setValue(playback->position() < steps.size() ? static_cast<int>(steps[playback->position()].launch)
                                                          : job.launch_count());
    caption_->show_text(playback->caption());
}

}  // namespace passlens
