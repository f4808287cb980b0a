#include "tune/preset_panel.hpp"

#include "analysis/mask_analysis.hpp"
#include "widgets/fields.hpp"

namespace passlens {

PresetPanel::PresetPanel(Session& session)
    : session_(&session), form_(new QFormLayout(this)), choice_(named(new QComboBox, "preset")) {
    form_->setContentsMargins({});
    choice_->setPlaceholderText("Custom");
    choice_->setMaxVisibleItems(static_cast<int>(presets().size()));
    for (const Preset& preset : presets()) choice_->addItem(qt(preset.title));
    form_->addRow("Preset", choice_);
    connect(choice_, &QComboBox::activated, this, [this](int index) { apply(presets()[index].usual(), ""); });
    connect(session_, &Session::document_changed, this, &PresetPanel::refresh);
}

void PresetPanel::apply(const Recipe& recipe, const std::string& gesture) {
    // The starting blur's passes were nobody's choice, and would ruin a picture under a mask that sharpens.
    const bool is_untouched = session_->project().stages == starting_project().stages;
    session_->edit_stage(
        [&](Stage& stage) {
            recipe.make().apply_to(stage);
            if (is_untouched && blow_up_warning(Chain({stage}))) stage.passes = 1;
        },
        gesture);
}

void PresetPanel::build_rows() {
    while (form_->rowCount() > 1) form_->removeRow(1);
    rows_.clear();
    if (!shown_.preset) return;
    for (const PresetParameter& parameter : shown_.preset->parameters) {
        QString name = qt(parameter.name);
        auto* slider = named(new QSlider(Qt::Horizontal), name + " slider");
        auto* box = named(new QDoubleSpinBox, name);
        slider->setMaximum(cvRound((parameter.slider_most - parameter.least) / parameter.step));
        box->setDecimals(parameter.step < 1 ? 2 : 0);
        box->setRange(parameter.least, parameter.most);
        box->setSingleStep(parameter.step);
        box->setFixedWidth(fontMetrics().horizontalAdvance("000.00") + 28);
        if (parameter.is_automatic_at_zero) box->setSpecialValueText("auto");
        connect(slider, &QSlider::valueChanged, box,
                [box, &parameter](int steps) { box->setValue(parameter.least + steps * parameter.step); });
        connect(box, &QDoubleSpinBox::valueChanged, this, [this, &parameter, index = rows_.size()](double value) {
            Recipe recipe = shown_;
            recipe.values[index] = value;
            apply(recipe, std::string(parameter.name));
        });
        rows_.emplace_back(slider, box);
        name[0] = name[0].toUpper();
        form_->addRow(name, row_of({slider, box}));
    }
    if (!shown_.preset->takes_formula) return;
    formula_ = named(new QLineEdit, "formula");
    formula_->setToolTip("x and y count from the middle. Enter applies it.");
    connect(formula_, &QLineEdit::editingFinished, this, [this] {
        if (formula_ && formula_->isModified())
            apply({shown_.preset, shown_.values, formula_->text().toStdString()}, "");
    });
    form_->addRow("f(x, y)", formula_);
}

void PresetPanel::refresh() {
    const Recipe recipe = session_->stage() ? recipe_of(*session_->stage()).value_or(Recipe()) : Recipe();
    if (std::exchange(shown_, recipe).preset != recipe.preset) {
        formula_ = nullptr;  // It reports an edit as it loses the focus.
        build_rows();
    }
    choice_->setCurrentIndex(recipe.preset ? static_cast<int>(recipe.preset - presets().data()) : -1);
    for (size_t index = 0; index < rows_.size(); ++index) {
        const PresetParameter& parameter = recipe.preset->parameters[index];
        show_value(rows_[index].first, cvRound((recipe.values[index] - parameter.least) / parameter.step));
        show_value(rows_[index].second, recipe.values[index]);
    }
    if (formula_) formula_->setText(qt(recipe.formula));
}

}  // namespace passlens
