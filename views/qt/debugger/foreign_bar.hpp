#pragma once

#include "debugger/debugger_parts.hpp"
#include "widgets/viewer.hpp"

namespace passlens {

/// Shows while the result is a picture that another program wrote: which one, why it differs, and the way back.
class ForeignBar : public QWidget {
public:
    explicit ForeignBar(Viewer& viewer);

    void ask_for_picture();

private:
    void refresh();
    void follow_file();

    Viewer* viewer_;
    Session* session_;
    ShorteningLabel* sentence_;
    QLabel* causes_;
    QPushButton* back_;
    /// The view to go back to. Empty while there is no such picture.
    std::optional<std::pair<Baseline, Arrangement>> view_before_;
};

}  // namespace passlens
