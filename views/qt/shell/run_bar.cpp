#include "shell/run_bar.hpp"

#include "widgets/fields.hpp"

namespace passlens {
namespace {

template <typename Enum>
QComboBox* project_choice(Session& session, const QString& name, Enum Project::*field) {
    return choice_box<Enum>(name, [&session, field](Enum value) {
        session.edit([&](Document& document) { document.project.*field = value; });
    });
}

/// For what a kernel's guess would otherwise set. With no kernel, "keep" is only the default again.
template <typename Enum>
QComboBox* pixel_choice(Session& session, const QString& name, Enum Project::*field, bool Project::*keeps,
                        std::optional<Enum> Document::*guessed) {
    return choice_box<Enum>(name, [&session, field, keeps, guessed](Enum value) {
        session.edit([&](Document& document) {
            document.project.*field = value;
            document.project.*keeps = document.project.kernel && value == Enum::keep;
            (document.*guessed).reset();
        });
    });
}

}  // namespace

RunBar::RunBar(Session& session)
    : QToolBar("Run"),
      session_(&session),
      device_(named(new QComboBox, "device")),
      strategy_(project_choice(session, "strategy", &Project::strategy)),
      channels_(
          pixel_choice(session, "channels", &Project::channels, &Project::keeps_channels, &Document::guessed_channels)),
      depth_(pixel_choice(session, "depth", &Project::depth, &Project::keeps_depth, &Document::guessed_depth)),
      light_(project_choice(session, "light", &Project::light)) {
    setObjectName("run bar");
    setMovable(false);
    toggleViewAction()->setVisible(false);
    device_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    device_->setMinimumContentsLength(16);
    device_->setPlaceholderText("none in use");
    for (int index = 0; index < strategy_->count(); ++index)
        strategy_->setItemText(index, qt(title_of(static_cast<Strategy>(index))));
    add_captioned(*this, "Device", device_);
    add_captioned(*this, "Strategy", strategy_);
    add_captioned(*this, "Channels", channels_);
    add_captioned(*this, "Depth", depth_);
    add_captioned(*this, "Light", light_);
    light_->setToolTip("Linear: filter amounts of light, as a lens does, and not the file's sRGB values");
    connect(device_, &QComboBox::activated, this, [this](int index) { session_->set_device(std::to_string(index)); });
    connect(session_, &Session::document_changed, this, &RunBar::follow_document);
    connect(session_, &Session::results_changed, this, &RunBar::follow_results);
}

void RunBar::follow_document() {
    const Project& project = session_->project();
    strategy_->setEnabled(!project.kernel);
    strategy_->setCurrentIndex(static_cast<int>(project.strategy));
    channels_->setCurrentIndex(static_cast<int>(project.channels));
    depth_->setCurrentIndex(static_cast<int>(project.depth));
    light_->setCurrentIndex(static_cast<int>(project.light));
}

void RunBar::follow_results() {
    const Snapshot& results = session_->results();
    if (device_->count() == 0)
        for (const DeviceInfo& device : results.devices)
            device_->addItem(qt(fmt::format("{}: {}", device.kind(), device.name)));
    if (const auto device = session_->outcome().device) device_->setCurrentIndex(*device);
}

}  // namespace passlens
