#pragma once

#include <QLabel>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSplitter>

#include "debugger/tap_table.hpp"
#include "recordings/run_session.hpp"

namespace passlens {

/// A row for each finding, and beside them the selected one in full, and what was not checked.
class RunFindings : public QSplitter {
public:
    explicit RunFindings(RunSession& session);

private:
    void fill();
    void follow_focus();

    RunSession* session_;
    QListWidget* list_;
    QLabel *detail_, *qualifications_;
};

/// What the kernels printed in the replay.
class KernelOutput : public QPlainTextEdit {
public:
    explicit KernelOutput(RunSession& session);
};

/// What wrote the picked pixel, and the values that went into it, each of which can be followed back.
class PixelPanel : public QWidget {
public:
    explicit PixelPanel(RunSession& session);

private:
    void refresh();

    RunSession* session_;
    QLabel *writer_, *reason_;
    TapTable* taps_;
    QPushButton *go_, *back_;
    bool has_story_ = false;
};

}  // namespace passlens
