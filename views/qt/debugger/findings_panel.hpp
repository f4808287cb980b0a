#pragma once

#include <QLabel>
#include <QListWidget>
#include <QScrollArea>
#include <QVBoxLayout>

#include "widgets/viewer.hpp"

namespace passlens {

/// What is wrong with the kernel, a row for each cause, and the cures that were tried.
class FindingsPanel : public QScrollArea {
public:
    explicit FindingsPanel(Viewer& viewer);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void fill_list();
    void fit_list();
    void fill_remedies();

    Viewer* viewer_;
    Session* session_;
    QLabel *state_, *detail_, *more_;
    QListWidget* list_;
    QVBoxLayout* remedies_;
    std::shared_ptr<const Replay> listed_;
    std::pair<uint64_t, size_t> shown_remedies_;
};

}  // namespace passlens
