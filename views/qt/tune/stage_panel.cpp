#include "tune/stage_panel.hpp"

#include "filter/mask_edits.hpp"
#include "tune/mask_editor.hpp"
#include "tune/preset_panel.hpp"

namespace passlens {
namespace {

/// The slider's usual end. It grows when a larger count is typed.
constexpr int slider_passes = 32;

}  // namespace

StagePanel::StagePanel(Session& session) : session_(&session) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    auto* above = new QFormLayout;
    auto* below = new QFormLayout;
    add_mask_rows(*above);
    layout->addWidget(new PresetPanel(session));
    layout->addLayout(above);
    layout->addWidget(new MaskEditor(session), 1);
    layout->addWidget(make_zero_sum_hint());
    add_arithmetic_rows(*below);
    add_pass_rows(*below);
    layout->addLayout(below);
    layout->addStretch();
    connect(session_, &Session::document_changed, this, &StagePanel::refresh);
}

void StagePanel::add_mask_rows(QFormLayout& form) {
    width_ = spin_box("mask width", 1, max_mask_side, [this](int width) { resize_mask(width, height_->value()); });
    height_ = spin_box("mask height", 1, max_mask_side, [this](int height) { resize_mask(width_->value(), height); });
    width_->setSuffix(" wide");
    height_->setSuffix(" high");
    form.addRow("Grid", row_of({width_, height_}));
}

void StagePanel::add_arithmetic_rows(QFormLayout& form) {
    divisor_ = new NumberField("divisor", [this](const QString& text) {
        session_->edit_stage([&](Stage& stage) { stage.divisor = typed_number(text); }, "divisor");
    });
    automatic_ = named(new QCheckBox("auto"), "automatic divisor");
    automatic_->setToolTip("Divide by the sum of the weights, or by 1 where that is 0");
    connect(automatic_, &QCheckBox::clicked, this, [this](bool automatic) {
        session_->edit_stage(
            [&](Stage& stage) { stage.divisor = automatic ? std::nullopt : std::optional(stage.pass().divisor); });
    });
    bias_ = new NumberField("bias", [this](const QString& text) {
        session_->edit_stage([&](Stage& stage) { stage.bias = typed_number(text); }, "bias");
    });
    const auto move_anchor = [this](int /*value*/) {
        session_->edit_stage(
            [&](Stage& stage) {
                const cv::Point anchor(anchor_x_->value(), anchor_y_->value());
                stage.anchor = anchor == stage.mask.centre() ? std::nullopt : std::optional(anchor);
            },
            "anchor");
    };
    anchor_x_ = spin_box("anchor x", 0, max_mask_side, move_anchor);
    anchor_y_ = spin_box("anchor y", 0, max_mask_side, move_anchor);
    anchor_x_->setPrefix("x ");
    anchor_y_->setPrefix("y ");
    form.addRow("Divisor", row_of({divisor_, automatic_}));
    form.addRow("Bias", bias_);
    form.addRow("Anchor", row_of({anchor_x_, anchor_y_}));
}

void StagePanel::add_pass_rows(QFormLayout& form) {
    border_ = choice_box<Border>(
        "border", [this](Border border) { session_->edit_stage([&](Stage& stage) { stage.border = border; }); });
    flip_ = named(new QCheckBox("Flip"), "flip");
    flip_->setToolTip("Turn the mask by 180 degrees: a convolution in place of a correlation");
    connect(flip_, &QCheckBox::clicked, this,
            [this](bool flip) { session_->edit_stage([&](Stage& stage) { stage.flip = flip; }); });
    alpha_ = choice_box<Alpha>(
        "alpha", [this](Alpha alpha) { session_->edit_stage([&](Stage& stage) { stage.alpha = alpha; }); });
    alpha_->setToolTip(
        "weight: alpha stays, and colours count as much as they can be seen\n"
        "keep: alpha stays, and hidden colours count too\n"
        "filter: alpha is filtered like any other channel");
    const auto set_passes = [this](int passes) {
        session_->edit_stage([&](Stage& stage) { stage.passes = passes; }, "passes");
    };
    passes_ = spin_box("passes", 0, max_passes, set_passes);
    pass_slider_ = named(new QSlider(Qt::Horizontal), "pass slider");
    pass_slider_->setPageStep(1);
    connect(pass_slider_, &QSlider::valueChanged, this, set_passes);
    form.addRow("Border", row_of({border_, flip_}));
    form.addRow("Alpha", alpha_);
    form.addRow("Passes", row_of({pass_slider_, passes_}));
}

QWidget* StagePanel::make_zero_sum_hint() {
    auto* hint = named(new QWidget, "zero sum");
    QLabel* text = paragraph("zero sum text");
    text->setText("These weights sum to 0, so results below 0 turn black. To keep them:");
    QPushButton* floats = button(
        "Use floats", [this] { session_->edit([](Document& document) { document.project.depth = Depth::f32; }); });
    QPushButton* bias = button("Add a gray bias", [this] {
        const int depth = session_->results().input.depth();
        session_->edit_stage([&](Stage& stage) { stage.bias = (full_scale(depth) + 1) / 2; });
    });
    auto* layout = new QVBoxLayout(hint);
    layout->setContentsMargins({});
    layout->addWidget(text);
    layout->addLayout(row_of({floats, bias}));
    connect(session_, &Session::results_changed, hint, [this, hint] {
        const Stage* stage = session_->stage();
        hint->setVisible(stage && !stage->pair && stage->bias == 0 && sums_to_zero(stage->mask) &&
                         session_->results().input.depth() != CV_32F);
    });
    return hint;
}

void StagePanel::resize_mask(int width, int height) {
    session_->edit_stage(
        [&](Stage& stage) {
            if (stage.mask != last_resized_) before_resizing_ = stage;
            stage.mask = before_resizing_.mask.resized(width, height);
            if (before_resizing_.pair) stage.pair = before_resizing_.pair->resized(width, height);
            stage.anchor.reset();
            last_resized_ = stage.mask;
        },
        "size");
}

void StagePanel::refresh() {
    const Stage* stage = session_->stage();
    setEnabled(stage != nullptr);
    if (!stage) return;
    const Pass pass = stage->pass();
    show_value(width_, pass.mask.width);
    show_value(height_, pass.mask.height);
    const QSignalBlocker quiet_x(anchor_x_);
    const QSignalBlocker quiet_y(anchor_y_);
    const QSignalBlocker quiet_slider(pass_slider_);
    anchor_x_->setMaximum(pass.mask.width - 1);
    anchor_y_->setMaximum(pass.mask.height - 1);
    anchor_x_->setValue(pass.anchor.x);
    anchor_y_->setValue(pass.anchor.y);
    divisor_->show_number(pass.divisor);
    automatic_->setChecked(!stage->divisor);
    bias_->show_number(pass.bias);
    border_->setCurrentIndex(static_cast<int>(pass.border));
    flip_->setChecked(stage->flip);
    alpha_->setCurrentIndex(static_cast<int>(stage->alpha));
    show_value(passes_, stage->passes);
    if (!pass_slider_->isSliderDown()) pass_slider_->setMaximum(std::max(slider_passes, stage->passes));
    pass_slider_->setValue(stage->passes);
}

}  // namespace passlens
