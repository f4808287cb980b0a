#pragma once

#include <QListWidget>

#include "widgets/session.hpp"

namespace passlens {

/// The stages in order, to select, add, move, bypass and remove.
class StageList : public QWidget {
public:
    explicit StageList(Session& session);

private:
    void refresh();
    void add(bool copy);
    void move_by(int places);
    void remove();

    Session* session_;
    QListWidget* list_;
};

}  // namespace passlens
