#include "recordings/buffer_bar.hpp"

#include "tasks/open.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {

BufferBar::BufferBar(RunSession& session, QWidget* showing)
    : session_(&session), buffer_(named(new QComboBox, "buffer")), channel_(named(new QComboBox, "shown channel")) {
    buffer_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    buffer_->setMinimumContentsLength(20);
    buffer_->setToolTip("The buffer to show, before and after the selected command");
    channel_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    channel_->setToolTip("The channel to show");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(space::tight, space::tight / 2, space::tight, space::tight / 2);
    row->setSpacing(space::tight);
    for (QWidget* widget : std::initializer_list<QWidget*>{buffer_, showing, channel_}) row->addWidget(widget);
    row->addStretch();

    connect(buffer_, &QComboBox::activated, this, [this](int index) {
        session_->change_focus([&](Focus& focus) {
            focus.keeps_buffer = index > 0;
            focus.buffer = index > 0 ? std::optional(buffer_->itemData(index).toInt()) : std::nullopt;
        });
    });
    connect(channel_, &QComboBox::activated, this,
            [this](int index) { session_->change_view([&](View& view) { view.look.channel = index - 1; }); });
    connect(session_, &RunSession::run_changed, this, &BufferBar::list_buffers);
    connect(session_, &RunSession::changed, this, &BufferBar::refresh);
}

void BufferBar::list_buffers() {
    buffer_->clear();
    if (!session_->has_process()) return;
    buffer_->addItem("What the command writes", -1);
    for (int index = 0; const Allocation& allocation : session_->recording().allocations) {
        if (!allocation.on_host) buffer_->addItem(qt(allocation.name), index);
        ++index;
    }
}

void BufferBar::refresh() {
    setEnabled(session_->has_process());
    if (!session_->has_process()) return;
    buffer_->setCurrentIndex(buffer_->findData(session_->focus().buffer.value_or(-1)));
    const Sight& sight = session_->sight();
    const int channels = sight.buffer < 0 ? 1 : static_cast<int>(sight.after.layout.channels);
    QStringList names{"All channels"};
    for (int channel = 0; channels > 1 && channel < channels; ++channel) names << qt(channel_name(channel, channels));
    set_items(channel_, names);
    channel_->setCurrentIndex(std::min(session_->view().look.channel + 1, channel_->count() - 1));
    channel_->setEnabled(channels > 1);
}

}  // namespace passlens
