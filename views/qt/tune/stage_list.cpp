#include "tune/stage_list.hpp"

#include <QMenu>
#include <QPainter>
#include <QStyledItemDelegate>

#include "editing/stage_words.hpp"
#include "filter/presets.hpp"
#include "tune/controls.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {
namespace {

constexpr int most_stages_in_sight = 5;
constexpr int detail_role = Qt::UserRole;

/// Adds the detail at the right, in the room that the name leaves.
class StageDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        const int taken = option.rect.height() + option.fontMetrics.horizontalAdvance(index.data().toString());
        const QRect room = option.rect.adjusted(taken + space::usual, 0, -space::usual, 0);
        painter->save();
        painter->setFont(font_of(Type::caption));
        painter->setPen(colour_of(Tint::quiet));
        painter->drawText(
            room, Qt::AlignRight | Qt::AlignVCenter,
            painter->fontMetrics().elidedText(index.data(detail_role).toString(), Qt::ElideRight, room.width()));
        painter->restore();
    }
};

}  // namespace

StageList::StageList(Session& session)
    : session_(&session),
      list_(named(new QListWidget, "stages")),
      duplicate_(small_button("duplicate stage", "content_copy", "Duplicate this stage",
                              [this] { add(Stage(*session_->stage())); })),
      up_(small_button("move stage up", "arrow_upward", "Run this stage earlier", [this] { move_by(-1); })),
      down_(small_button("move stage down", "arrow_downward", "Run this stage later", [this] { move_by(1); })),
      remove_(small_button("remove stage", "delete_outline", "Remove this stage", [this] { remove(); })) {
    list_->setToolTip("The stages run from top to bottom. Untick one to bypass it.");
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setItemDelegate(new StageDelegate(this));
    QHBoxLayout* heading = row_of({section_title("Stages"), make_add_button(), duplicate_, up_, down_, remove_});
    heading->setSpacing(0);
    QVBoxLayout* layout = bare_column(this, space::tight);
    layout->addLayout(heading);
    layout->addWidget(list_);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(list_, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        session_->edit([&](Document& document) {
            document.project.stages[list_->row(item)].bypassed = item->checkState() == Qt::Unchecked;
        });
    });
    connect(list_, &QListWidget::currentRowChanged, this, [this](int index) { session_->select_stage(index); });
    connect(session_, &Session::document_changed, this, &StageList::refresh);
    refresh();
}

QToolButton* StageList::make_add_button() {
    QToolButton* button = small_button("add stage", "add", "Add a stage after this one");
    auto* menu = new QMenu(button);
    for (const Preset& preset : presets())
        menu->addAction(qt(preset.title), this,
                        [this, &preset] {
                            Stage stage;
                            preset.usual().make().apply_to(stage);
                            add(stage);
                        })
            ->setObjectName("add " + qt(preset.name));
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

void StageList::refresh() {
    const QSignalBlocker quiet(list_);
    const auto& stages = session_->project().stages;
    const int count = static_cast<int>(stages.size());
    while (list_->count() > count) delete list_->takeItem(0);
    while (list_->count() < count) list_->addItem("");
    for (int row = 0; const Stage& stage : stages) {
        QListWidgetItem* item = list_->item(row++);
        item->setCheckState(stage.bypassed ? Qt::Unchecked : Qt::Checked);
        item->setText(qt(short_name(stage)));
        item->setData(detail_role, qt(stage_detail(stage)));
    }
    const int chosen = session_->stage_index();
    list_->setCurrentRow(chosen);
    list_->setHidden(count == 0);
    if (count > 0)
        list_->setFixedHeight(list_->sizeHintForRow(0) * std::min(count, most_stages_in_sight) +
                              2 * list_->frameWidth());
    duplicate_->setEnabled(chosen >= 0);
    remove_->setEnabled(chosen >= 0);
    up_->setEnabled(chosen > 0);
    down_->setEnabled(chosen + 1 < count);
}

void StageList::move_by(int places) {
    const int from = session_->stage_index();
    const int to = from + places;
    session_->edit([&](Document& document) { std::swap(document.project.stages[from], document.project.stages[to]); });
    session_->select_stage(to);
}

void StageList::add(const Stage& stage) {
    const int position = session_->stage_index() + 1;
    if (session_->edit([&](Document& document) {
            document.project.stages.insert(document.project.stages.begin() + position, stage);
        }))
        session_->select_stage(position);
}

void StageList::remove() {
    session_->edit([&](Document& document) {
        document.project.stages.erase(document.project.stages.begin() + session_->stage_index());
    });
}

}  // namespace passlens
