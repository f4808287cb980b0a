#pragma once

#include "widgets/canvas_widget.hpp"
#include "widgets/workspace.hpp"

namespace passlens {

class AnalysisPanel;
class StrategyPanel;

/// For making a filter: its stages, what it does to a picture, and how fast.
class TuneWorkspace : public Workspace {
public:
    TuneWorkspace(Viewer& viewer, CanvasWidget& canvas);

    bool is_at_rest() const override;

private:
    AnalysisPanel* analysis_;
    StrategyPanel* strategies_;
};

}  // namespace passlens
