#pragma once

#include <QSlider>
#include <QToolButton>

#include "widgets/fields.hpp"
#include "widgets/session.hpp"

namespace passlens {

/// Edits the selected stage: its preset, passes and mask, and under More all the rest.
class StagePanel : public QWidget {
public:
    explicit StagePanel(Session& session);

private:
    QWidget* make_pass_row();
    QWidget* make_zero_sum_hint();
    void show_more(bool shown);
    void refresh();

    Session* session_;
    QSpinBox* passes_ = nullptr;
    QSlider* pass_slider_ = nullptr;
    QToolButton* more_;
    QWidget* details_ = nullptr;
    bool was_unusual_ = false;
};

}  // namespace passlens
