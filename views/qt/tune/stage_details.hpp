#pragma once

#include <QCheckBox>
#include <QFormLayout>

#include "tune/mask_grid.hpp"
#include "widgets/fields.hpp"

namespace passlens {

/// What a stage seldom needs changed: its arithmetic, its mask's size, and what the mouse does in the mask.
class StageDetails : public QWidget {
public:
    StageDetails(Session& session, MaskGrid& grid);

private:
    void add_row(const QString& label, const QString& tip, std::initializer_list<QWidget*> fields);
    void add_arithmetic_rows();
    void add_shape_rows();
    void add_tool_rows(MaskGrid& grid);
    void resize_mask(int width, int height);
    void refresh();

    Session* session_;
    QFormLayout* form_;
    /// The mask as it was before a run of size changes, so that typing "15" does not crop it to 1 on the way.
    Stage before_resizing_;
    Mask last_resized_;

    QSpinBox *width_ = nullptr, *height_ = nullptr, *anchor_x_ = nullptr, *anchor_y_ = nullptr;
    NumberField *divisor_ = nullptr, *bias_ = nullptr;
    QCheckBox *automatic_ = nullptr, *flip_ = nullptr;
    QComboBox *alpha_ = nullptr, *border_ = nullptr;
};

}  // namespace passlens
