#pragma once

#include <QComboBox>
#include <QSpinBox>

#include "debugger/debugger_parts.hpp"
#include "widgets/viewer.hpp"

namespace passlens {

/// In the filmstrip's place while the replay is watched: what its step does, which buffer shows, and the way out.
class PlaybackBar : public QWidget {
public:
    explicit PlaybackBar(Viewer& viewer);

private:
    void refresh();

    Viewer* viewer_;
    ShorteningLabel* caption_;
    QComboBox* buffer_;
    QSpinBox* launch_;
};

}  // namespace passlens
