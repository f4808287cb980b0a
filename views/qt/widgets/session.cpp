#include "widgets/session.hpp"

#include "widgets/qt_text.hpp"

namespace passlens {

Session::Session(std::string device, size_t memory_budget)
    : Workbench(std::move(device),
                {.wake =
                     [this] {
                         QMetaObject::invokeMethod(
                             this, [this] { take_results(); }, Qt::QueuedConnection);
                     },
                 .use_gl_context = [this](bool current) { return use(current); },
                 .document_changed = [this] { Q_EMIT document_changed(); },
                 .frame_changed = [this] { Q_EMIT frame_changed(); },
                 .results_changed = [this] { Q_EMIT results_changed(); },
                 .results_withdrawn = [this] { Q_EMIT results_withdrawn(); },
                 .problem = [this](const std::string& message) { Q_EMIT problem(qt(message)); },
                 .problem_solved = [this] { Q_EMIT problem_solved(); }},
                memory_budget) {}

}  // namespace passlens
