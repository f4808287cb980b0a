#pragma once

#include <QComboBox>

#include "widgets/code_view.hpp"
#include "widgets/viewer.hpp"

namespace passlens {

/// The kernel's source, with its errors and findings in the margin, and a pinned version beside it.
class KernelEditor : public QWidget {
public:
    explicit KernelEditor(Viewer& viewer);

    void show_kernel(const KernelSpec& spec);

private:
    void follow_document();
    void choose_venue(int index);
    /// Asks the user, unless they have already allowed it.
    bool may_run_on_device();

    Viewer* viewer_;
    Session* session_;
    CodeView *source_, *pinned_;
    QComboBox *entry_, *venue_;
    QWidget* many_runs_;
    std::optional<size_t> revealed_finding_;
};

}  // namespace passlens
