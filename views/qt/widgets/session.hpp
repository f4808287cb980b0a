#pragma once

#include <QObject>

#include "editing/workbench.hpp"
#include "widgets/worker_context.hpp"

namespace passlens {

/// A workbench that speaks in signals. Panels edit it and follow those; they know nothing of each other.
class Session : public QObject, private WorkerContext, public Workbench {
    Q_OBJECT

public:
    Session(std::string device, size_t memory_budget);

Q_SIGNALS:
    void document_changed();
    void frame_changed();
    void results_changed();
    void results_withdrawn();
    /// Something went wrong that the user must know of.
    void problem(const QString& message);
    void problem_solved();
    void note(const QString& message);
};

}  // namespace passlens
