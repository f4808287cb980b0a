#include "shell/look_bar.hpp"

#include "widgets/fields.hpp"

namespace passlens {

LookBar::LookBar(Viewer& viewer)
    : viewer_(&viewer),
      baseline_(choice_box<Baseline>("baseline",
                                     [this](Baseline baseline) {
                                         if (baseline == Baseline::pinned && !viewer_->view().pinned)
                                             return viewer_->pin();
                                         viewer_->change([&](View& view) { view.baseline = baseline; });
                                     })),
      arrangement_(named(new QComboBox, "arrangement")),
      metric_(choice_box<Metric>(
          "metric", [this](Metric metric) { viewer_->change([&](View& view) { view.look.metric = metric; }); })),
      channel_(named(new QComboBox, "shown channel")) {
    setObjectName("look bar");
    setMovable(false);
    toggleViewAction()->setVisible(false);
    arrangement_->addItems(
        {"side by side", "with difference", "wipe", "flicker", "difference", "sliding mask", "memory"});
    arrangement_->setPlaceholderText("playback");
    channel_->setMinimumContentsLength(5);
    connect(arrangement_, &QComboBox::activated, this, [this](int index) {
        viewer_->change([&](View& view) { view.arrangement = static_cast<Arrangement>(index); });
    });
    connect(channel_, &QComboBox::activated, this,
            [this](int index) { viewer_->change([&](View& view) { view.look.channel = index - 1; }); });
    add_captioned(*this, "Against", baseline_);
    addWidget(arrangement_);
    addWidget(button("Pin", [this] { viewer_->pin(); }));
    add_captioned(*this, "Channel", channel_);
    exposure_ = add_number("Exposure", -20, 20, &Look::exposure);
    add_captioned(*this, "Difference", metric_);
    gain_ = add_number("Gain", 1, 9999, &Look::gain);
    connect(viewer_, &Viewer::changed, this, &LookBar::refresh);
}

QDoubleSpinBox* LookBar::add_number(const QString& name, double least, double most, double Look::*field) {
    auto* box = named(new QDoubleSpinBox, name.toLower());
    box->setRange(least, most);
    box->setDecimals(1);
    connect(box, &QDoubleSpinBox::valueChanged, this,
            [this, field](double value) { viewer_->change([&](View& view) { view.look.*field = value; }); });
    add_captioned(*this, name, box);
    return box;
}

void LookBar::refresh() {
    const View& view = viewer_->view();
    const int channels = viewer_->session().results().input.channels();
    QStringList names{"all"};
    for (int channel = 0; channels > 1 && channel < channels; ++channel) names << qt(channel_name(channel, channels));
    set_items(channel_, names);
    channel_->setCurrentIndex(view.look.channel + 1 < names.size() ? view.look.channel + 1 : 0);
    baseline_->setCurrentIndex(static_cast<int>(view.baseline));
    arrangement_->setCurrentIndex(view.arrangement == Arrangement::playback ? -1 : static_cast<int>(view.arrangement));
    metric_->setCurrentIndex(static_cast<int>(view.look.metric));
    show_value(exposure_, view.look.exposure);
    show_value(gain_, view.look.gain);
}

}  // namespace passlens
