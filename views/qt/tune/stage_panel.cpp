#include "tune/stage_panel.hpp"

#include "editing/stage_words.hpp"
#include "filter/mask_edits.hpp"
#include "tune/controls.hpp"
#include "tune/mask_editor.hpp"
#include "tune/preset_panel.hpp"
#include "tune/stage_details.hpp"
#include "widgets/design.hpp"

namespace passlens {
namespace {

/// The slider's usual end. It grows when a larger count is typed.
constexpr int slider_passes = 32;

}  // namespace

StagePanel::StagePanel(Session& session)
    : session_(&session),
      more_(small_button("more", "", "Border, divisor, bias, alpha, the mask's size and anchor, and its tools",
                         [this] { show_more(details_->isHidden()); })) {
    auto* mask = new MaskEditor(session);
    details_ = named(new StageDetails(session, mask->grid()), "stage details");
    more_->setText("More");
    more_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    QVBoxLayout* layout = bare_column(this, space::usual);
    layout->addWidget(new PresetPanel(session));
    layout->addWidget(make_pass_row());
    layout->addWidget(mask);
    layout->addWidget(make_zero_sum_hint());
    layout->addWidget(more_);
    layout->addWidget(details_);
    show_more(false);
    connect(session_, &Session::document_changed, this, &StagePanel::refresh);
}

QWidget* StagePanel::make_pass_row() {
    const auto set_passes = [this](int passes) {
        session_->edit_stage([&](Stage& stage) { stage.passes = passes; }, "passes");
    };
    passes_ = spin_box("passes", 0, max_passes, set_passes);
    pass_slider_ = named(new QSlider(Qt::Horizontal), "pass slider");
    pass_slider_->setPageStep(1);
    connect(pass_slider_, &QSlider::valueChanged, this, set_passes);
    return slider_row("Passes", "How many times the mask is applied, each time to the last result", pass_slider_,
                      passes_);
}

QWidget* StagePanel::make_zero_sum_hint() {
    auto* hint = named(new QWidget, "zero sum");
    hint->hide();
    QLabel* text = paragraph("zero sum text");
    text->setText("These weights sum to 0, so results below 0 turn black. To keep them:");
    QPushButton* floats = button(
        "Use floats", [this] { session_->edit([](Document& document) { document.project.depth = Depth::f32; }); });
    QPushButton* bias = button("Add a gray bias", [this] {
        const int depth = session_->results().input.depth();
        session_->edit_stage([&](Stage& stage) { stage.bias = (full_scale(depth) + 1) / 2; });
    });
    floats->setToolTip("Work in floating point, which holds values below 0");
    bias->setToolTip("Add half of white to each result, so that 0 shows as gray");
    QVBoxLayout* layout = bare_column(hint, space::tight);
    for (QWidget* part : std::initializer_list<QWidget*>{text, bias, floats}) layout->addWidget(part);
    connect(session_, &Session::results_changed, hint, [this, hint] {
        const Stage* stage = session_->stage();
        hint->setVisible(stage && !stage->pair && stage->bias == 0 && sums_to_zero(stage->mask) &&
                         session_->results().input.depth() != CV_32F);
    });
    return hint;
}

void StagePanel::show_more(bool shown) {
    details_->setVisible(shown);
    more_->setIcon(icon_of(shown ? "expand_more" : "chevron_right"));
}

void StagePanel::refresh() {
    const Stage* stage = session_->stage();
    setHidden(!stage);
    if (!stage) return;
    // No setting that changes the picture may be out of sight, unless the user has put it away.
    const bool is_unusual = has_unusual_arithmetic(*stage);
    if (!std::exchange(was_unusual_, is_unusual) && is_unusual) show_more(true);
    const QSignalBlocker quiet(pass_slider_);
    show_value(passes_, stage->passes);
    if (!pass_slider_->isSliderDown()) pass_slider_->setMaximum(std::max(slider_passes, stage->passes));
    pass_slider_->setValue(stage->passes);
}

}  // namespace passlens
