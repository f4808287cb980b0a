#pragma once

#include <QListWidget>
#include <QToolButton>

#include "widgets/session.hpp"

namespace passlens {

/// The stages in order, to select, add, move, bypass and remove.
class StageList : public QWidget {
public:
    explicit StageList(Session& session);

private:
    QToolButton* make_add_button();
    void refresh();
    void add(const Stage& stage);
    void move_by(int places);
    void remove();

    Session* session_;
    QListWidget* list_;
    QToolButton *duplicate_, *up_, *down_, *remove_;
};

}  // namespace passlens
