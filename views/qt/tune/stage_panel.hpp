#pragma once

#include <QCheckBox>
#include <QFormLayout>
#include <QSlider>

#include "widgets/fields.hpp"
#include "widgets/session.hpp"

namespace passlens {

/// Edits the selected stage.
class StagePanel : public QWidget {
public:
    explicit StagePanel(Session& session);

private:
    void add_mask_rows(QFormLayout& form);
    void add_arithmetic_rows(QFormLayout& form);
    void add_pass_rows(QFormLayout& form);
    QWidget* make_zero_sum_hint();
    void resize_mask(int width, int height);
    void refresh();

    Session* session_;
    /// The mask as it was before a run of size changes, so that typing "15" does not crop it to 1 on the way.
    Stage before_resizing_;
    Mask last_resized_;

    QSpinBox *width_ = nullptr, *height_ = nullptr, *anchor_x_ = nullptr, *anchor_y_ = nullptr, *passes_ = nullptr;
    NumberField *divisor_ = nullptr, *bias_ = nullptr;
    QCheckBox *automatic_ = nullptr, *flip_ = nullptr;
    QComboBox* alpha_ = nullptr;
    QComboBox* border_ = nullptr;
    QSlider* pass_slider_ = nullptr;
};

}  // namespace passlens
