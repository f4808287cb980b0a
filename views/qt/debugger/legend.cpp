#include "debugger/legend.hpp"

#include "explain/memory_map.hpp"
#include "explain/overlay.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {
namespace {

QString short_title(Mark mark) {
    switch (mark) {
    case mark_too_old:
        return "Too old";
    case mark_too_new:
        return "Too new";
    case mark_damage:
        return "Spread";
    case mark_unwritten:
        return "Unwritten";
    case mark_out_of_bounds:
        return "Outside";
    case mark_finding:
        return "Selected";
    case mark_varies:
        return "Varies";
    }
    return {};
}

QPixmap swatch_of(const auto& colour) {
    QPixmap swatch(12, 12);
    swatch.fill(QColor(colour[0], colour[1], colour[2]));
    return swatch;
}

QWidget* memory_legend() {
    auto* legend = named(new QWidget, "memory legend");
    legend->setToolTip("Bytes outside the copy are dimmed");
    auto* row = new QHBoxLayout(legend);
    row->setContentsMargins({});
    row->setSpacing(space::tight);
    for (const MemoryStyle& style : memory_styles) {
        auto* swatch = new QLabel;
        swatch->setPixmap(swatch_of(style.colour));
        row->addSpacing(space::tight);
        row->addWidget(swatch);
        row->addWidget(plain_label(qt(style.title)));
    }
    return legend;
}

}  // namespace

MarkBoxes::MarkBoxes(QHBoxLayout& row, const std::function<void(uint8_t)>& on_toggle) {
    for (const MarkStyle& style : mark_styles) {
        QCheckBox* box = boxes_.emplace_back(named(new QCheckBox(qt(style.title)), qt(style.title)));
        box->setIcon(swatch_of(style.colour));
        box->setToolTip(qt(style.title) + ": show or hide these marks");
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

void MarkBoxes::fit(int room) const {
    enum Length { whole, brief, bare };
    for (const Length length : {whole, brief, bare}) {
        int needed = 0;
        for (size_t index = 0; const MarkStyle& style : mark_styles) {
            QCheckBox* box = boxes_[index++];
            box->setText(length == whole ? qt(style.title) : length == brief ? short_title(style.mark) : "");
            if (!box->isHidden()) needed += box->sizeHint().width() + space::usual;
        }
        if (needed <= room) return;
    }
}

Legend::Legend(Viewer& viewer) : viewer_(&viewer), memory_(memory_legend()) {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(space::usual);
    row->addStretch();
    marks_ = {*row, [this](uint8_t mark) { viewer_->change([&](View& view) { view.marks ^= mark; }); }};
    row->addWidget(memory_);
    connect(viewer_, &Viewer::changed, this, &Legend::refresh);
}

void Legend::resizeEvent(QResizeEvent* event) {
    marks_.fit(width());
    QWidget::resizeEvent(event);
}

void Legend::refresh() {
    memory_->setVisible(viewer_->scene().shows_memory());
    marks_.show(viewer_->scene().marks_present(), viewer_->view().marks);
    marks_.fit(width());
}

}  // namespace passlens
