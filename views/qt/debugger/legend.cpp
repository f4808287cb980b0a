#include "debugger/legend.hpp"

#include "explain/memory_map.hpp"
#include "explain/overlay.hpp"
#include "widgets/fields.hpp"

namespace passlens {

MarkBoxes::MarkBoxes(QHBoxLayout& row, const std::function<void(uint8_t)>& on_toggle) {
    for (const MarkStyle& style : mark_styles) {
        QCheckBox* box = boxes_.emplace_back(named(new QCheckBox(qt(style.title)), qt(style.title)));
        QPixmap swatch(12, 12);
        swatch.fill(QColor(style.colour[0], style.colour[1], style.colour[2]));
        box->setIcon(swatch);
        row.addWidget(box);
        QObject::connect(box, &QCheckBox::clicked, box, [on_toggle, mark = style.mark] { on_toggle(mark); });
    }
}

void MarkBoxes::show(uint8_t present, uint8_t on) const {
    for (size_t index = 0; const MarkStyle& style : mark_styles) {
        boxes_[index]->setVisible((present & style.mark) != 0);
        boxes_[index++]->setChecked((on & style.mark) != 0);
    }
}

Legend::Legend(Viewer& viewer) : viewer_(&viewer), groups_(named(new QCheckBox("Work-groups"), "work-groups")) {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(6, 3, 6, 0);
    groups_->setToolTip("Draw their grid, and the halo that the group under the mouse reads");
    row->addWidget(groups_);
    connect(groups_, &QCheckBox::clicked, this,
            [this](bool on) { viewer_->change([&](View& view) { view.shows_groups = on; }); });
    marks_ = {*row, [this](uint8_t mark) { viewer_->change([&](View& view) { view.marks ^= mark; }); }};
    QString keys;
    for (const MemoryStyle& style : memory_styles)
        keys += QString("<span style='color:%1'>■</span> %2 &nbsp; ")
                    .arg(QColor(style.colour[0], style.colour[1], style.colour[2]).name(), qt(style.title));
    memory_ = named(new QLabel(keys + "Bytes outside the copy are dimmed."), "memory legend");
    row->addWidget(memory_);
    row->addStretch();
    connect(viewer_, &Viewer::changed, this, &Legend::refresh);
}

void Legend::refresh() {
    const View& view = viewer_->view();
    const uint8_t present = viewer_->scene().marks_present();
    memory_->setVisible(viewer_->scene().shows_memory());
    groups_->setChecked(view.shows_groups);
    marks_.show(present, view.marks);
}

}  // namespace passlens
