#pragma once

#include <QMenu>

#include "tune/mask_grid.hpp"

namespace passlens {

/// The grid of weights with its menu.
class MaskEditor : public QWidget {
public:
    explicit MaskEditor(Session& session);

    MaskGrid& grid() { return *grid_; }

private:
    QMenu* make_menu();

    Session* session_;
    MaskGrid* grid_;
};

}  // namespace passlens
