#pragma once

#include <QListWidget>

#include "qt/session.hpp"

namespace passlens {

/// The stages in order, to select, add and remove.
class StageList : public QWidget {
public:
    explicit StageList(Session& session);

private:
    void refresh();
    void add();
    void remove();

    Session* session_;
    QListWidget* list_;
};

}  // namespace passlens
