#pragma once

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QToolBar>

#include "widgets/viewer.hpp"

namespace passlens {

/// What the result is held against, and how both are shown.
class LookBar : public QToolBar {
public:
    explicit LookBar(Viewer& viewer);

private:
    QDoubleSpinBox* add_number(const QString& name, double least, double most, double Look::*field);
    void refresh();

    Viewer* viewer_;
    QComboBox *baseline_, *arrangement_, *metric_, *channel_;
    QDoubleSpinBox *gain_ = nullptr, *exposure_ = nullptr;
};

}  // namespace passlens
