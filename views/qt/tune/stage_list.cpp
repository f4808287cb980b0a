#include "tune/stage_list.hpp"

#include <QToolButton>

#include "base/text.hpp"
#include "filter/presets.hpp"
#include "widgets/fields.hpp"

namespace passlens {

StageList::StageList(Session& session) : session_(&session), list_(named(new QListWidget, "stages")) {
    const auto tool = [this](const QString& text, const QString& name, const std::function<void()>& run) {
        auto* made = named(new QToolButton, name);
        made->setText(text);
        made->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        connect(made, &QToolButton::clicked, this, run);
        return made;
    };
    list_->setToolTip("Untick a stage to bypass it");
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setFixedHeight(fontMetrics().height() * 4);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(list_);
    layout->addLayout(row_of(
        {tool("Add", "add stage", [this] { add(false); }), tool("Duplicate", "duplicate stage", [this] { add(true); }),
         tool("Remove", "remove stage", [this] { remove(); }), tool("↑", "move stage up", [this] { move_by(-1); }),
         tool("↓", "move stage down", [this] { move_by(1); })}));
    connect(list_, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        session_->edit([&](Document& document) {
            document.project.stages[list_->row(item)].bypassed = item->checkState() == Qt::Unchecked;
        });
    });
    connect(list_, &QListWidget::currentRowChanged, this, [this](int index) { session_->select_stage(index); });
    connect(session_, &Session::document_changed, this, &StageList::refresh);
}

void StageList::refresh() {
    const QSignalBlocker quiet(list_);
    const auto& stages = session_->project().stages;
    while (list_->count() > std::ssize(stages)) delete list_->takeItem(0);
    while (list_->count() < std::ssize(stages)) list_->addItem("");
    for (int row = 0; const Stage& stage : stages) {
        const auto recipe = recipe_of(stage);
        list_->item(row)->setCheckState(stage.bypassed ? Qt::Unchecked : Qt::Checked);
        list_->item(row)->setText(
            qt(fmt::format("{}. {} {}×{}, {}", row + 1, recipe ? recipe->preset->title : "Mask", stage.mask.width,
                           stage.mask.height, counted(stage.passes, "pass", "passes"))));
        ++row;
    }
    list_->setCurrentRow(session_->stage_index());
}

void StageList::move_by(int places) {
    const int from = session_->stage_index();
    const int to = from + places;
    if (from < 0 || to < 0 || to >= std::ssize(session_->project().stages)) return;
    session_->edit([&](Document& document) { std::swap(document.project.stages[from], document.project.stages[to]); });
    session_->select_stage(to);
}

void StageList::add(bool copy) {
    const int position = session_->stage_index() + 1;
    Stage stage;
    read_mask("identity").apply_to(stage);
    if (copy && session_->stage()) stage = *session_->stage();
    if (session_->edit([&](Document& document) {
            document.project.stages.insert(document.project.stages.begin() + position, stage);
        }))
        session_->select_stage(position);
}

void StageList::remove() {
    if (!session_->stage()) return;
    session_->edit([&](Document& document) {
        document.project.stages.erase(document.project.stages.begin() + session_->stage_index());
    });
}

}  // namespace passlens
