#pragma once

#include "documents/files.hpp"
#include "widgets/canvas_widget.hpp"
#include "widgets/workspace.hpp"

namespace passlens {

class AnalysisPanel;
class ImagePanel;
class StrategyPanel;
class SweepDialog;
class VariantBar;

/// For making a filter: its stages, what it does to a picture, and how fast.
class TuneWorkspace : public Workspace {
public:
    TuneWorkspace(Viewer& viewer, CanvasWidget& canvas, Files& files);

    VariantBar& variants() { return *variants_; }
    ImagePanel& images() { return *images_; }
    /// Brings it up.
    SweepDialog& open_sweep();

    bool is_at_rest() const override;

private:
    Session* session_;
    CanvasWidget* canvas_;
    AnalysisPanel* analysis_;
    StrategyPanel* strategies_;
    ImagePanel* images_;
    VariantBar* variants_;
    SweepDialog* sweep_ = nullptr;  ///< Until it is first opened.
};

}  // namespace passlens
