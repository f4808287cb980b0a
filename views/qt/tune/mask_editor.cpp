#include "tune/mask_editor.hpp"

#include <QApplication>
#include <QClipboard>

#include "filter/mask_text.hpp"
#include "widgets/fields.hpp"

namespace passlens {

MaskEditor::MaskEditor(Session& session) : session_(&session), grid_(new MaskGrid(session)) {
    auto* brush =
        new NumberField("brush", [this](const QString& text) { grid_->set_brush(try_typed_number(text).value_or(0)); });
    brush->setText("1");
    brush->setToolTip("The weight to paint. The right button paints 0.");
    brush->setMaximumWidth(fontMetrics().horizontalAdvance("-0.000"));
    QComboBox* tool = choice_box<MaskTool>("mask tool", [this, brush](MaskTool chosen) {
        grid_->set_tool(chosen);
        brush->setVisible(chosen == MaskTool::paint);
    });
    tool->setToolTip("What the mouse does in the grid. Ctrl and the wheel zoom it.");
    QComboBox* lock = choice_box<Symmetry>("symmetry", [this](Symmetry chosen) { grid_->weights().set_lock(chosen); });
    lock->setItemText(0, "no lock");
    lock->setToolTip("Which other weights follow the one that you set");
    lock->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    lock->setMinimumContentsLength(4);
    auto* more = named(new QPushButton("Mask"), "mask menu");
    more->setMenu(make_menu());
    auto* which = named(new QComboBox, "mask of the pair");
    which->addItems({"First mask of the pair", "Second mask of the pair"});
    connect(which, &QComboBox::activated, this, [this](int index) { grid_->weights().show_second(index == 1); });
    connect(session_, &Session::document_changed, this,
            [this, which] { which->setVisible(session_->stage() && session_->stage()->pair); });
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(row_of({tool, brush, lock, more}));
    layout->addWidget(which);
    layout->addWidget(grid_, 1);
    setMaximumHeight(fontMetrics().height() * 21);
    brush->hide();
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
