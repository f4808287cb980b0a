#include "tune/mask_editor.hpp"

#include <QApplication>
#include <QClipboard>

#include "filter/mask_text.hpp"
#include "tune/controls.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {

MaskEditor::MaskEditor(Session& session) : session_(&session), grid_(new MaskGrid(session)) {
    QToolButton* more = small_button("mask menu", "more_horiz", "Turn, normalise, round or copy the mask");
    more->setMenu(make_menu());
    more->setPopupMode(QToolButton::InstantPopup);
    QLabel* summary = named(plain_label(), "mask summary");
    set_tint(summary, Tint::quiet);
    auto* which = named(new QComboBox, "mask of the pair");
    which->addItems({"First mask of the pair", "Second mask of the pair"});
    which->setToolTip("The result is the magnitude of both masks' results");
    connect(which, &QComboBox::activated, this, [this](int index) { grid_->weights().show_second(index == 1); });
    connect(session_, &Session::document_changed, this, [this, which, summary] {
        const Stage* stage = session_->stage();
        which->setVisible(stage && stage->pair);
        if (!stage) return;
        const double divisor = stage->pass().divisor;
        summary->setText(qt(fmt::format("{}×{}{}", stage->mask.width, stage->mask.height,
                                        divisor == 1 ? "" : fmt::format("  ÷ {:.4g}", divisor))));
    });
    auto* heading = new QHBoxLayout;
    heading->setSpacing(space::usual);
    heading->addWidget(section_title("Mask"));
    heading->addWidget(summary, 1);
    heading->addWidget(more);
    QVBoxLayout* layout = bare_column(this, space::tight);
    layout->addLayout(heading);
    layout->addWidget(which);
    layout->addWidget(grid_);
    grid_->setContextMenuPolicy(Qt::PreventContextMenu);
}

QMenu* MaskEditor::make_menu() {
    auto* menu = new QMenu(this);
    const auto add = [this](QMenu* to, const QString& text, const std::function<void(Stage&)>& change) {
        to->addAction(text, this, [this, change] { session_->edit_stage(change); })->setObjectName(text);
    };
    add(menu, "Rotate", rotate);
    add(menu, "Flip left and right", [](Stage& stage) { mirror(stage, false); });
    add(menu, "Flip top and bottom", [](Stage& stage) { mirror(stage, true); });
    add(menu, "Transpose", transpose);
    add(menu, "Normalise", normalise);
    add(menu, "Anchor at the chosen weight", [this](Stage& stage) {
        if (const QModelIndex cell = grid_->currentIndex(); cell.isValid()) stage.anchor = {cell.column(), cell.row()};
    });
    add(menu, "Magnitude of a pair, on or off", [](Stage& stage) {
        const int side = std::max(stage.mask.width, stage.mask.height);
        if (!stage.pair) stage.mask = stage.mask.resized(side, side);
        stage.pair = stage.pair ? std::nullopt : std::optional(stage.mask.transposed());
    });
    QMenu* rounding = menu->addMenu("Round to integers");
    for (const int largest : {7, 15, 63, 255})
        add(rounding, QString("Up to %1").arg(largest), [this, largest](Stage& stage) {
            const Rounding rounded = round_to_integers(stage, largest);
            stage = rounded.stage;
            Q_EMIT session_->note(qt(rounded.sentence()));
        });
    QMenu* copying = menu->addMenu("Copy as");
    for (int index = 0; const std::string_view word : Names<Notation>::words)
        add(copying, qt(word), [notation = static_cast<Notation>(index++)](const Stage& stage) {
            QApplication::clipboard()->setText(qt(mask_in(notation, stage.pass())));
        });
    return menu;
}

}  // namespace passlens
