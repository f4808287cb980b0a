#include "tune/tune_workspace.hpp"

#include "tune/analysis_panel.hpp"
#include "tune/arithmetic_panel.hpp"
#include "tune/filter_panel.hpp"
#include "tune/image_panel.hpp"
#include "tune/measure_panel.hpp"
#include "tune/strategy_panel.hpp"
#include "tune/sweep_dialog.hpp"
#include "tune/variant_bar.hpp"

namespace passlens {

TuneWorkspace::TuneWorkspace(Viewer& viewer, CanvasWidget& canvas, Files& files)
    : session_(&viewer.session()),
      canvas_(&canvas),
      analysis_(new AnalysisPanel(*session_)),
      strategies_(new StrategyPanel(*session_)),
      images_(new ImagePanel(files)),
      variants_(new VariantBar(*session_, [this] { open_sweep(); })) {
    auto* sums = new ArithmeticPanel(viewer);
    connect(&canvas, &CanvasWidget::pointed_at, sums, &ArithmeticPanel::point_at);
    using enum Berth;
    add_scrolling_panel(analysis_, {.title = "Analysis",
                                    .icon = "ssid_chart",
                                    .tune = right,
                                    .learn = left,
                                    .tab = 11,
                                    .subject = Subject::filter,
                                    .exhibits = {Exhibit::analysis}});
    add_scrolling_panel(sums, {.title = "Arithmetic",
                               .icon = "calculate",
                               .tune = right,
                               .learn = left,
                               .tab = 12,
                               .subject = Subject::filter,
                               .exhibits = {Exhibit::pixel}});
    add_scrolling_panel(new MeasurePanel(viewer),
                        {.title = "Measure", .icon = "bar_chart", .tune = right, .debug = bottom, .tab = 13});
    add_scrolling_panel(strategies_,
                        {.title = "Speed", .icon = "speed", .tune = right, .tab = 14, .subject = Subject::filter});
    add_panel(images_, {.title = "Images", .icon = "photo_library", .tune = right, .tab = 15});
    add_bar(variants_, {Level::beside_filmstrip, {Mode::tune}, Subject::filter});
    // The stages also say what a user's kernel should compute.
    add_scrolling_panel(new FilterPanel(*session_), {.title = "Filter",
                                                     .icon = "tune",
                                                     .tune = left,
                                                     .debug = left,
                                                     .learn = left,
                                                     .tab = 10,
                                                     .exhibits = {Exhibit::filter}});
}

SweepDialog& TuneWorkspace::open_sweep() {
    if (!sweep_) sweep_ = new SweepDialog(*session_, *canvas_);
    sweep_->show();
    sweep_->raise();
    sweep_->activateWindow();
    return *sweep_;
}

bool TuneWorkspace::is_at_rest() const {
    return analysis_->is_complete() && strategies_->is_complete() && images_->is_complete() &&
           (!sweep_ || sweep_->is_complete());
}

}  // namespace passlens
