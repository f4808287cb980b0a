#pragma once

#include <QListWidget>

#include "debugger/debugger_parts.hpp"
#include "widgets/viewer.hpp"

namespace passlens {

/// What is wrong with the kernel: a row for each cause, one of them explained, and the cures that were tried.
class FindingsPanel : public QWidget {
public:
    FindingsPanel(Viewer& viewer, const std::function<void()>& compare_picture);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void arrange();
    void fill_list();
    void explain();

    Viewer* viewer_;
    Session* session_;
    ShorteningLabel* tally_;
    QLabel *guess_, *error_, *detail_, *doubt_, *cure_, *more_;
    QListWidget* list_;
    QWidget* remedies_;
    QBoxLayout* parts_;
    std::shared_ptr<const Replay> listed_;
};

}  // namespace passlens
