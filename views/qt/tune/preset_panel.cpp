#include "tune/preset_panel.hpp"

#include "analysis/mask_analysis.hpp"
#include "editing/sweep.hpp"
#include "tune/controls.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {
namespace {

QString meaning_of_parameter(std::string_view name) {
    constexpr std::pair<std::string_view, const char*> meanings[] = {
        {"size", "The mask's width and height, in pixels"},
        {"sigma", "The radius of the Gaussian bell, in pixels: its standard deviation"},
        {"amount", "How much of the fine detail is added again"},
        {"angle", "The direction, in degrees"},
        {"corners", "How much the diagonal neighbours count"},
        {"ratio", "How much wider the second Gaussian is"},
        {"depth", "How high the relief looks"},
        {"wavelength", "From one stripe to the next, in pixels"},
        {"phase", "How far the stripes are shifted, in degrees"}};
    const auto* found = std::ranges::find(meanings, name, [](const auto& meaning) { return meaning.first; });
    return found == std::end(meanings) ? qt(name) : found->second;
}

}  // namespace

PresetPanel::PresetPanel(Session& session)
    : session_(&session), column_(bare_column(this, space::usual)), choice_(named(new QComboBox, "preset")) {
    choice_->setToolTip("What this stage does");
    choice_->setPlaceholderText("Your own mask");
    choice_->setMaxVisibleItems(static_cast<int>(presets().size()));
    for (const Preset& preset : presets()) choice_->addItem(qt(preset.title));
    column_->addWidget(choice_);
    connect(choice_, &QComboBox::activated, this, [this](int index) { choose(presets()[index]); });
    connect(session_, &Session::document_changed, this, &PresetPanel::refresh);
}

void PresetPanel::choose(const Preset& preset) {
    // The starting blur's passes were nobody's choice, and would ruin a picture under a mask that sharpens.
    const bool is_untouched = session_->project().stages == starting_project().stages;
    session_->edit_stage([&](Stage& stage) {
        preset.usual().make().apply_to(stage);
        if (is_untouched && blow_up_warning(Chain({stage}))) stage.passes = 1;
    });
}

void PresetPanel::adjust(const Recipe& recipe, const std::string& gesture) {
    session_->edit_stage([&](Stage& stage) { adjust_preset(stage, recipe); }, gesture);
}

void PresetPanel::build_rows() {
    while (column_->count() > 1) delete column_->itemAt(1)->widget();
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
        if (parameter.is_automatic_at_zero) box->setSpecialValueText("Auto");
        connect(slider, &QSlider::valueChanged, box,
                [box, &parameter](int steps) { box->setValue(parameter.least + steps * parameter.step); });
        connect(box, &QDoubleSpinBox::valueChanged, this, [this, &parameter, index = rows_.size()](double value) {
            Recipe recipe = shown_;
            recipe.values[index] = value;
            adjust(recipe, std::string(parameter.name));
        });
        rows_.emplace_back(slider, box);
        name[0] = name[0].toUpper();
        column_->addWidget(slider_row(name, meaning_of_parameter(parameter.name), slider, box));
    }
    if (!shown_.preset->takes_formula) return;
    formula_ = named(new QLineEdit, "formula");
    formula_->setToolTip("The weight at x and y, which count from the middle. Enter applies it.");
    connect(formula_, &QLineEdit::editingFinished, this, [this] {
        if (formula_ && formula_->isModified())
            adjust({shown_.preset, shown_.values, formula_->text().toStdString()}, "");
    });
    column_->addWidget(formula_);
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
