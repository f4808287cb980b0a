#include "tune/stage_details.hpp"

#include "widgets/design.hpp"

namespace passlens {
namespace {

/// A choice's label and tool tip.
using Wordings = std::initializer_list<std::pair<const char*, const char*>>;

QComboBox* worded(QComboBox* box, Wordings wordings) {
    for (int index = 0; const auto& [label, tip] : wordings) {
        box->setItemText(index, label);
        box->setItemData(index++, tip, Qt::ToolTipRole);
    }
    return box;
}

}  // namespace

StageDetails::StageDetails(Session& session, MaskGrid& grid) : session_(&session), form_(new QFormLayout(this)) {
    form_->setContentsMargins({});
    form_->setHorizontalSpacing(space::usual);
    form_->setVerticalSpacing(space::tight);
    add_arithmetic_rows();
    add_shape_rows();
    add_tool_rows(grid);
    connect(session_, &Session::document_changed, this, &StageDetails::refresh);
}

void StageDetails::add_row(const QString& label, const QString& tip, std::initializer_list<QWidget*> fields) {
    for (QWidget* field : fields) {
        if (field->toolTip().isEmpty()) field->setToolTip(tip);
        // The panel says how wide they are.
        if (!qobject_cast<QCheckBox*>(field)) field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }
    QHBoxLayout* row = row_of(fields);
    row->setSpacing(space::tight);
    QLabel* caption = plain_label(label);
    caption->setToolTip(tip);
    form_->addRow(caption, row);
}

void StageDetails::add_arithmetic_rows() {
    border_ = worded(
        choice_box<Border>(
            "border", [this](Border border) { session_->edit_stage([&](Stage& stage) { stage.border = border; }); }),
        {{"Replicate the edge", "aaa|abcd|ddd"},
         {"Reflect", "cba|abcd|dcb"},
         {"Reflect 101", "dcb|abcd|cba"},
         {"Wrap around", "bcd|abcd|abc"},
         {"Zeros", "000|abcd|000"},
         {"Keep unfiltered", "A pixel whose mask would leave the image stays as it is"}});
    divisor_ = new NumberField("divisor", [this](const QString& text) {
        session_->edit_stage([&](Stage& stage) { stage.divisor = typed_number(text); }, "divisor");
    });
    automatic_ = named(new QCheckBox("Auto"), "automatic divisor");
    automatic_->setToolTip("Divide by the sum of the weights, or by 1 where that is 0");
    connect(automatic_, &QCheckBox::clicked, this, [this](bool automatic) {
        session_->edit_stage(
            [&](Stage& stage) { stage.divisor = automatic ? std::nullopt : std::optional(stage.pass().divisor); });
    });
    bias_ = new NumberField("bias", [this](const QString& text) {
        session_->edit_stage([&](Stage& stage) { stage.bias = typed_number(text); }, "bias");
    });
    alpha_ =
        worded(choice_box<Alpha>(
                   "alpha", [this](Alpha alpha) { session_->edit_stage([&](Stage& stage) { stage.alpha = alpha; }); }),
               {{"Leave it alone", "Alpha stays, and hidden colours count too"},
                {"Filter it too", "Alpha is filtered like any other channel"},
                {"Weigh colours", "Alpha stays, and colours count as much as they can be seen"}});
    add_row("Border", "What the mask finds beyond the image's edge", {border_});
    add_row("Divisor", "The weighted sum is divided by this", {divisor_, automatic_});
    add_row("Bias", "This is added to each result, after the division", {bias_});
    add_row("Alpha", "What happens to the transparency of an image that has some", {alpha_});
}

void StageDetails::add_shape_rows() {
    width_ = spin_box("mask width", 1, max_mask_side, [this](int width) { resize_mask(width, height_->value()); });
    height_ = spin_box("mask height", 1, max_mask_side, [this](int height) { resize_mask(width_->value(), height); });
    width_->setToolTip("The mask's width. It is cropped, or padded with zeros.");
    height_->setToolTip("The mask's height. It is cropped, or padded with zeros.");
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
    flip_ = named(new QCheckBox("Flip the mask"), "flip");
    connect(flip_, &QCheckBox::clicked, this,
            [this](bool flip) { session_->edit_stage([&](Stage& stage) { stage.flip = flip; }); });
    add_row("Grid", "The mask's width and height", {width_, height_});
    add_row("Anchor", "The weight that lies on the pixel being computed, counted from 0", {anchor_x_, anchor_y_});
    add_row("", "Turn the mask by 180 degrees: a convolution in place of a correlation", {flip_});
}

void StageDetails::add_tool_rows(MaskGrid& grid) {
    auto* brush =
        new NumberField("brush", [&grid](const QString& text) { grid.set_brush(try_typed_number(text).value_or(0)); });
    brush->setText("1");
    brush->setEnabled(false);
    const auto choose_tool = [&grid, brush](MaskTool tool) {
        grid.set_tool(tool);
        brush->setEnabled(tool == MaskTool::paint);
    };
    add_row("Mouse", "What the mouse does in the mask. Ctrl and the wheel zoom a large one.",
            {worded(choice_box<MaskTool>("mask tool", choose_tool),
                    {{"Selects weights", "Click a weight, and type its new value"},
                     {"Drags a weight", "Up for more, and down for less"},
                     {"Paints weights", "With the brush's weight. The right button paints 0."},
                     {"Moves the anchor", "To the weight that you click"}})});
    add_row("Brush", "The weight that the mouse paints. The right button paints 0.", {brush});
    QComboBox* symmetry = choice_box<Symmetry>("symmetry", [&grid](Symmetry lock) { grid.weights().set_lock(lock); });
    for (int index = 0; index < symmetry->count(); ++index) {
        const QString word = symmetry->itemText(index).replace("negated", "odd");
        symmetry->setItemText(index, word[0].toUpper() + word.mid(1));
    }
    add_row("Symmetry", "Which other weights follow the one that you set. Odd ones take the opposite sign.",
            {symmetry});
}

void StageDetails::resize_mask(int width, int height) {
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

void StageDetails::refresh() {
    const Stage* stage = session_->stage();
    if (!stage) return;
    const Pass pass = stage->pass();
    show_value(width_, pass.mask.width);
    show_value(height_, pass.mask.height);
    const QSignalBlocker quiet_x(anchor_x_);
    const QSignalBlocker quiet_y(anchor_y_);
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
}

}  // namespace passlens
