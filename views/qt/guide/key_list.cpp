#include "guide/key_list.hpp"

#include <QDialog>
#include <QGridLayout>
#include <QMenu>
#include <QScreen>
#include <QScrollArea>

#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {
namespace {

struct KeyGroup {
    QString title;
    std::vector<std::pair<QString, QString>> keys;
};

std::vector<KeyGroup> key_groups(const QMenuBar& menus) {
    std::vector<KeyGroup> groups{{"On a picture",
                                  {{"Drag", "Pan"},
                                   {"Wheel", "Zoom at the cursor"},
                                   {"Click, arrows", "Pick a pixel, move the pick"},
                                   {"Right drag", "Mark a region"},
                                   {"Hold Shift", "Show the other picture"}}},
                                 {"In the editor",
                                  {{"Ctrl+F, Ctrl+H", "Find, replace"},
                                   {"F3", "Find the next"},
                                   {"Ctrl+Space", "Complete a name"},
                                   {"Tab, Shift+Tab", "Indent, outdent"},
                                   {"Ctrl+/", "Comment or uncomment"}}}};
    for (const QAction* title : menus.actions()) {
        KeyGroup group{title->iconText()};
        for (const QAction* action : title->menu()->actions())
            if (!action->shortcut().isEmpty())
                group.keys.emplace_back(action->shortcut().toString(QKeySequence::NativeText), action->iconText());
        if (!group.keys.empty()) groups.push_back(std::move(group));
    }
    return groups;
}

void add_key_group(QGridLayout& grid, const KeyGroup& group) {
    QLabel* title = plain_label(group.title);
    title->setFont(font_of(Type::strong));
    title->setForegroundRole(QPalette::Link);
    title->setContentsMargins(0, space::usual, 0, 0);
    grid.addWidget(title, grid.rowCount(), 0, 1, 2);
    for (const auto& [keys, meaning] : group.keys) {
        QLabel* label = plain_label(keys);
        set_tint(label, Tint::quiet);
        grid.addWidget(label, grid.rowCount(), 0);
        grid.addWidget(plain_label(meaning), grid.rowCount() - 1, 1);
    }
}

}  // namespace

void show_keys(const QMenuBar& menus) {
    auto* sheet = new QWidget;
    auto* row = new QHBoxLayout(sheet);
    row->setContentsMargins(space::wide, space::usual, space::wide, space::margin);
    row->setSpacing(space::wide);
    std::array<QGridLayout*, 3> columns{};
    for (QGridLayout*& column : columns) {
        row->addLayout(column = new QGridLayout);
        column->setAlignment(Qt::AlignTop);
        column->setHorizontalSpacing(space::margin);
        column->setVerticalSpacing(space::tight);
    }
    for (const KeyGroup& group : key_groups(menus))
        add_key_group(**std::ranges::min_element(columns, {}, &QGridLayout::rowCount), group);
    auto* dialog = named(new QDialog(menus.window()), "keys");
    dialog->setWindowTitle("Keys");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setWidget(sheet);
    (new QVBoxLayout(dialog))->addWidget(area);
    dialog->layout()->setContentsMargins({});
    dialog->resize(
        (sheet->sizeHint() + QSize(space::wide, space::tight)).boundedTo(menus.screen()->availableSize() * 0.9));
    dialog->open();
}

}  // namespace passlens
