#include "debugger/debugger_workspace.hpp"

#include "debugger/findings_panel.hpp"
#include "debugger/history_panel.hpp"
#include "debugger/kernel_editor.hpp"
#include "debugger/launch_panel.hpp"
#include "debugger/legend.hpp"
#include "debugger/replay_bar.hpp"

namespace passlens {

DebuggerWorkspace::DebuggerWorkspace(Viewer& viewer)
    : editor_(new KernelEditor(viewer)),
      launch_(new LaunchPanel(viewer.session())),
      replay_bar_(new ReplayBar(viewer)) {
    add_dock("Findings", new FindingsPanel(viewer),
             {.berth = Berth::right, .exhibits = {Exhibit::source, Exhibit::findings}});
    add_dock("Launch", launch_, {.berth = Berth::left, .tab = 1, .exhibits = {Exhibit::launch, Exhibit::host}});
    add_dock("Kernel", editor_, {.berth = Berth::bottom});
    add_dock("Pixel history", new HistoryPanel(viewer), {.berth = Berth::lower_right});
    add_bar(Level::under_pictures, new Legend(viewer));
    add_bar(Level::bottom, replay_bar_);

    // Panels that need a kernel are handed one, and hear nothing while there is none.
    Session& session = viewer.session();
    const auto with_kernel = [&session](auto* panel) {
        return [&session, panel] {
            if (const auto& kernel = session.project().kernel) panel->show_kernel(*kernel);
        };
    };
    connect(&session, &Session::results_changed, launch_, with_kernel(launch_));
    connect(&viewer, &Viewer::changed, editor_, with_kernel(editor_));
    connect(&viewer, &Viewer::changed, replay_bar_, with_kernel(replay_bar_));
}

void DebuggerWorkspace::show_exhibit(Exhibit exhibit, const std::vector<Listing>& listings) {
    Workspace::show_exhibit(exhibit, listings);
    launch_->show_listings(listings, exhibit == Exhibit::host);
}

void DebuggerWorkspace::toggle_playing() {
    replay_bar_->toggle_playing();
}

void DebuggerWorkspace::step(int steps) {
    replay_bar_->step(steps);
}

}  // namespace passlens
