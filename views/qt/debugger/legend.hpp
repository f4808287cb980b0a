#pragma once

#include <QCheckBox>
#include <QLabel>

#include "widgets/viewer.hpp"

namespace passlens {

/// Names the overlays that the frame has, and turns each on and off.
class Legend : public QWidget {
public:
    explicit Legend(Viewer& viewer);

private:
    void refresh();

    Viewer* viewer_;
    std::vector<QCheckBox*> marks_;
    QCheckBox* groups_;
    QLabel* memory_ = nullptr;
};

}  // namespace passlens
