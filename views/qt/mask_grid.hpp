#pragma once

#include <QTableView>

#include "qt/session.hpp"

namespace passlens {

/// The selected stage's weights, coloured by sign and size. Each keystroke is an edit.
class MaskGrid : public QTableView {
public:
    explicit MaskGrid(Session& session);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void size_cells();

    Session* session_;
};

}  // namespace passlens
