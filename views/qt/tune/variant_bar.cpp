#include "tune/variant_bar.hpp"

#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include "editing/variants.hpp"
#include "tune/controls.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {
namespace {

constexpr int present_role = Qt::UserRole;
constexpr int chip_gap = 1;  // On each side.
constexpr int cross_room = 22;
constexpr int widest_chip = 200;
constexpr int most_chip_rows = 3;
constexpr int widest_chip_row = 300;

QRect cross_of(const QRect& chip) {
    return {chip.right() - cross_room, chip.top(), cross_room, chip.height()};
}

class VariantDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const int text = option.fontMetrics.horizontalAdvance(index.data().toString());
        return {std::min(space::margin + text + space::tight + cross_room, widest_chip), chip_height + 2 * chip_gap};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QRect chip = option.rect.adjusted(chip_gap, chip_gap, -chip_gap, -chip_gap);
        const QRect words = chip.adjusted(space::margin - chip_gap, 0, -cross_room, 0);
        painter->save();
        paint_chip(*painter, option, chip, index.data(present_role).toBool());
        painter->drawText(words, Qt::AlignVCenter,
                          option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, words.width()));
        QRect cross(0, 0, 12, 12);
        cross.moveCenter(cross_of(chip).center());
        icon_of("close").paint(painter, cross, Qt::AlignCenter,
                               option.state.testFlag(QStyle::State_MouseOver) ? QIcon::Normal : QIcon::Disabled);
        painter->restore();
    }
};

QToolButton* labelled(QToolButton* button, const QString& text) {
    button->setText(text);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    return button;
}

}  // namespace

VariantBar::VariantBar(Session& session, const std::function<void()>& open_sweep)
    : session_(&session),
      chips_(named(new QListWidget, "variants")),
      keep_(small_button("keep variant", "add", "Keep this filter as a variant, to come back to with a click (K)",
                         [this] { keep(); })) {
    chips_->setItemDelegate(new VariantDelegate(this));
    chips_->setFlow(QListView::LeftToRight);
    chips_->setWrapping(true);
    chips_->setResizeMode(QListView::Adjust);
    chips_->setFrameShape(QFrame::NoFrame);
    chips_->setSelectionMode(QAbstractItemView::NoSelection);
    chips_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    chips_->setContextMenuPolicy(Qt::CustomContextMenu);
    chips_->viewport()->setAutoFillBackground(false);
    chips_->viewport()->setAttribute(Qt::WA_Hover);
    chips_->viewport()->installEventFilter(this);
    chips_->installEventFilter(this);
    chips_->hide();

    auto* buttons = new QVBoxLayout;
    buttons->setSpacing(space::tight);
    buttons->addStretch();
    buttons->addWidget(labelled(keep_, "Variant"));
    buttons->addWidget(labelled(
        small_button("open sweep", "grid_view", "Try a range of values side by side (S)", open_sweep), "Sweep…"));
    buttons->addStretch();
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(space::usual, 0, space::usual, 0);
    layout->setSpacing(space::tight);
    layout->addWidget(chips_);
    layout->addLayout(buttons);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);

    connect(chips_, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        const int index = chips_->row(item);
        const std::string name = item->text().simplified().toStdString();
        shown_.clear();  // So that an emptied name gets its title back, although nothing has changed.
        session_->edit([&](Document& document) { document.project.variants.at(index).name = name; });
        refresh();
    });
    connect(chips_, &QWidget::customContextMenuRequested, this, &VariantBar::open_menu);
    connect(session_, &Session::document_changed, this, &VariantBar::refresh);
}

void VariantBar::keep() {
    session_->edit([](Document& document) { keep_variant(document.project); });
}

void VariantBar::step(int places) {
    const int count = chips_->count();
    const auto present = present_variant(session_->project());
    const int from = present ? static_cast<int>(*present) : places > 0 ? -1 : 0;
    if (count > 0) restore((from + places + count) % count);
}

void VariantBar::restore(int index) {
    session_->edit([&](Document& document) { restore_variant(document.project, index); });
}

void VariantBar::remove(int index) {
    session_->edit([&](Document& document) {
        auto& variants = document.project.variants;
        if (index < std::ssize(variants)) variants.erase(variants.begin() + index);
    });
}

bool VariantBar::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::MouseButtonPress) {
        const auto* press = static_cast<QMouseEvent*>(event);
        const QModelIndex chip = chips_->indexAt(press->pos());
        if (watched == chips_ || !chip.isValid() || press->button() != Qt::LeftButton) return false;
        const bool removes = cross_of(chips_->visualRect(chip)).contains(press->pos());
        removes ? remove(chip.row()) : restore(chip.row());
        return removes;
    }
    if (event->type() != QEvent::KeyPress || chips_->currentRow() < 0) return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    // The Enter that ends a renaming comes here too.
    if (key == Qt::Key_Return && chips_->hasFocus()) restore(chips_->currentRow());
    if (key == Qt::Key_Delete) remove(chips_->currentRow());
    return key == Qt::Key_Delete;
}

void VariantBar::open_menu(QPoint position) {
    const int index = chips_->indexAt(position).row();
    if (index < 0) return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction("Rename", this, [this, index] { chips_->editItem(chips_->item(index)); });
    menu->addAction("Remove", this, [this, index] { remove(index); });
    menu->popup(chips_->viewport()->mapToGlobal(position));
}

void VariantBar::refresh() {
    const QSignalBlocker quiet(chips_);
    const Project& project = session_->project();
    // A lesson's filmstrip is too low for it.
    setHidden(session_->is_posed());
    if (shown_ != project.variants) {
        shown_ = project.variants;
        while (chips_->count() > std::ssize(shown_)) delete chips_->takeItem(0);
        while (chips_->count() < std::ssize(shown_)) chips_->addItem("");
        for (int row = 0; const std::string& title : variant_titles(shown_)) {
            QListWidgetItem* chip = chips_->item(row);
            chip->setText(qt(title));
            chip->setFlags(chip->flags() | Qt::ItemIsEditable);
            chip->setToolTip(
                plain_tip(variant_account(shown_[row++]) + "\n\nClick to restore, double-click to rename"));
        }
        fit_chips();
    }
    const auto present = present_variant(project);
    for (int row = 0; row < chips_->count(); ++row) chips_->item(row)->setData(present_role, present == row);
    if (present) chips_->scrollToItem(chips_->item(static_cast<int>(*present)));
    keep_->setEnabled(!present);
}

/// As few rows as hold them, so that the filmstrip keeps its room.
void VariantBar::fit_chips() {
    int rows = 1;
    int row_width = 0;
    int widest = 0;
    for (int row = 0; row < chips_->count(); ++row) {
        const int width = chips_->sizeHintForIndex(chips_->model()->index(row, 0)).width();
        if (row_width + width > widest_chip_row) {
            ++rows;
            row_width = 0;
        }
        row_width += width;
        widest = std::max(widest, row_width);
    }
    // A list keeps room for its scroll bar, whether or not that shows.
    chips_->setFixedSize(widest + chips_->verticalScrollBar()->sizeHint().width() + space::tight,
                         std::min(rows, most_chip_rows) * (chip_height + 2 * chip_gap));
    chips_->setHidden(chips_->count() == 0);
    chips_->doItemsLayout();
}

}  // namespace passlens
