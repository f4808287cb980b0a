#pragma once

#include <QComboBox>

#include "recordings/run_session.hpp"

namespace passlens {

/// Chooses the buffer and its channel.
class BufferBar : public QWidget {
public:
    /// `showing` is placed beside the choice of buffer.
    BufferBar(RunSession& session, QWidget* showing);

private:
    void list_buffers();
    void refresh();

    RunSession* session_;
    QComboBox *buffer_, *channel_;
};

}  // namespace passlens
