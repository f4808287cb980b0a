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
    add_tool("Analysis", analysis_, {.berth = Berth::right, .tab = 1, .exhibits = {Exhibit::analysis}});
    add_tool("Arithmetic", sums, {.berth = Berth::right, .tab = 2, .exhibits = {Exhibit::pixel}});
    add_tool("Measure", new MeasurePanel(viewer), {.berth = Berth::right, .tab = 3, .is_shared = true});
    add_tool("Speed", strategies_, {.berth = Berth::right, .tab = 4});

    auto* stages = new QWidget;
    auto* layout = new QVBoxLayout(stages);
    layout->addWidget(new StageList(viewer.session()));
    layout->addWidget(new StagePanel(viewer.session()), 1);
    // The stages also say what a user's kernel should compute.
    add_scrolling_dock("Filter", stages, {.berth = Berth::left, .is_shared = true, .exhibits = {Exhibit::filter}});
}

void TuneWorkspace::add_tool(const QString& title, QWidget* panel, Dock dock) {
    // To Qt, a panel behind another tab is still visible, and these would go on working for nobody.
    connect(add_scrolling_dock(title, panel, std::move(dock)), &QDockWidget::visibilityChanged, panel,
            &QWidget::setVisible);
}

bool TuneWorkspace::is_at_rest() const {
    return analysis_->is_complete() && strategies_->is_complete();
}

}  // namespace passlens
