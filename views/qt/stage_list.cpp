#include "qt/stage_list.hpp"

#include <QPushButton>

#include "base/text.hpp"
#include "filter/mask_text.hpp"
#include "qt/fields.hpp"

namespace passlens {

StageList::StageList(Session& session) : session_(&session), list_(named(new QListWidget, "stages")) {
    auto* add_button = named(new QPushButton("Add stage"), "add stage");
    auto* remove_button = named(new QPushButton("Remove"), "remove stage");
    list_->setFixedHeight(fontMetrics().height() * 4);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(list_);
    layout->addLayout(row_of({add_button, remove_button}));
    connect(add_button, &QPushButton::clicked, this, &StageList::add);
    connect(remove_button, &QPushButton::clicked, this, &StageList::remove);
    connect(list_, &QListWidget::currentRowChanged, session_, &Session::select_stage);
    connect(session_, &Session::document_changed, this, &StageList::refresh);
}

void StageList::refresh() {
    const QSignalBlocker quiet(list_);
    const auto& stages = session_->project().stages;
    while (list_->count() > std::ssize(stages)) delete list_->takeItem(0);
    while (list_->count() < std::ssize(stages)) list_->addItem("");
    for (int row = 0; const Stage& stage : stages) {
        list_->item(row)->setText(qt(fmt::format("Stage {}: {}×{} mask, {}", row + 1, stage.mask.width,
                                                 stage.mask.height, counted(stage.passes, "pass", "passes"))));
        ++row;
    }
    list_->setCurrentRow(session_->stage_index());
}

void StageList::add() {
    const int position = session_->stage_index() + 1;
    Stage stage;
    read_mask("identity").apply_to(stage);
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
