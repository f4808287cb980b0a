#pragma once

#include <QComboBox>
#include <QStackedWidget>
#include <QTableView>

#include "debugger/legend.hpp"
#include "recordings/buffer_table.hpp"
#include "recordings/run_session.hpp"
#include "widgets/canvas_widget.hpp"

namespace passlens {

/// The focused buffer before and after the command, as pictures or as a table.
class BufferView : public QWidget {
public:
    explicit BufferView(RunSession& session);

    CanvasWidget& canvas() { return *canvas_; }

private:
    enum Showing { pictures, table_before, table_after };

    void refresh();
    void refresh_table();

    RunSession* session_;
    CanvasWidget* canvas_;
    BufferTable* values_;
    QTableView* table_;
    QStackedWidget* pages_;
    QComboBox* showing_;
    QLabel *table_title_, *remark_;
    MarkBoxes marks_;
    bool was_short_list_ = false;
};

}  // namespace passlens
