#include "tune/tune_workspace.hpp"

#include <QVBoxLayout>

#include "tune/analysis_panel.hpp"
#include "tune/arithmetic_panel.hpp"
#include "tune/measure_panel.hpp"
#include "tune/stage_list.hpp"
#include "tune/stage_panel.hpp"
#include "tune/strategy_panel.hpp"

namespace passlens {

TuneWorkspace::TuneWorkspace(Viewer& viewer, CanvasWidget& canvas)
    : analysis_(new AnalysisPanel(viewer.session())), strategies_(new StrategyPanel(viewer.session())) {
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

    auto* stages = new QWidget;
    auto* layout = new QVBoxLayout(stages);
    layout->addWidget(new StageList(viewer.session()));
    layout->addWidget(new StagePanel(viewer.session()), 1);
    // The stages also say what a user's kernel should compute.
    add_scrolling_panel(stages, {.title = "Filter",
                                 .icon = "tune",
                                 .tune = left,
                                 .debug = left,
                                 .learn = left,
                                 .tab = 10,
                                 .exhibits = {Exhibit::filter}});
}

bool TuneWorkspace::is_at_rest() const {
    return analysis_->is_complete() && strategies_->is_complete();
}

}  // namespace passlens
