#include "guide/command_palette.hpp"

#include <QCoreApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>

#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {

CommandPalette::CommandPalette(const QMenuBar& menus)
    : QDialog(menus.window(), Qt::Popup),
      search_(named(new QLineEdit, "command")),
      list_(named(new QTreeWidget, "commands")) {
    setAttribute(Qt::WA_DeleteOnClose);
    for (const QAction* title : menus.actions()) add_actions(*title->menu(), title->iconText());
    search_->setPlaceholderText("Type what you want to do");
    search_->setFont(font_of(Type::lead));
    search_->addAction(icon_of("search"), QLineEdit::LeadingPosition);
    list_->setColumnCount(3);
    list_->setHeaderHidden(true);
    list_->setRootIsDecorated(false);
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setFrameShape(QFrame::NoFrame);
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    auto* card = new QFrame;
    card->setFrameShape(QFrame::StyledPanel);
    auto* column = new QVBoxLayout(card);
    column->addWidget(search_);
    column->addWidget(list_);
    (new QVBoxLayout(this))->addWidget(card);
    layout()->setContentsMargins({});
    const QWidget& window = *menus.window();
    resize(QSize(600, 400).boundedTo(window.size()));
    move(window.mapToGlobal(QPoint((window.width() - width()) / 2, 2 * space::wide)));
    connect(search_, &QLineEdit::textChanged, this, &CommandPalette::filter);
    connect(list_, &QTreeWidget::itemClicked, this, &CommandPalette::run);
    filter("");
    search_->setFocus();
}

void CommandPalette::add_actions(QMenu& menu, const QString& path) {
    Q_EMIT menu.aboutToShow();  // Some fill themselves only then.
    for (QAction* action : menu.actions())
        if (action->menu())
            add_actions(*action->menu(), action->iconText());
        else if (!action->isSeparator() && action->isEnabled())
            entries_.push_back({action, path});
}

void CommandPalette::filter(const QString& typed) {
    list_->clear();
    const QStringList words = typed.split(' ', Qt::SkipEmptyParts);
    const auto matches = [&](const QString& text) {
        return std::ranges::all_of(words,
                                   [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    int matched_by_name = 0;
    for (int index = 0; index < std::ssize(entries_); ++index) {
        const auto& [action, place] = entries_[index];
        if (!matches(place + " " + action->iconText() + " " + action->toolTip())) continue;
        auto* item =
            new QTreeWidgetItem({action->iconText(), place, action->shortcut().toString(QKeySequence::NativeText)});
        item->setData(0, Qt::UserRole, index);
        item->setSizeHint(0, {0, 26});
        for (const int column : {1, 2}) item->setForeground(column, colour_of(Tint::quiet));
        list_->insertTopLevelItem(matches(action->iconText()) ? matched_by_name++ : list_->topLevelItemCount(), item);
    }
    list_->setCurrentItem(list_->topLevelItem(0));
}

void CommandPalette::run(const QTreeWidgetItem* item) {
    if (!item) return;
    // Once this is gone, since the action may open a dialog.
    QMetaObject::invokeMethod(entries_[item->data(0, Qt::UserRole).toInt()].action, &QAction::trigger,
                              Qt::QueuedConnection);
    close();
}

void CommandPalette::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_Return || key == Qt::Key_Enter) return run(list_->currentItem());
    const int step = key == Qt::Key_Down ? 1 : key == Qt::Key_Up ? -1 : 0;
    const int count = list_->topLevelItemCount();
    if (step == 0 || count == 0) return QDialog::keyPressEvent(event);
    list_->setCurrentItem(list_->topLevelItem((list_->currentIndex().row() + step + count) % count));
}

}  // namespace passlens
