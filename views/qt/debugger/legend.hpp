#pragma once

#include <QCheckBox>
#include <QHBoxLayout>
#include <QLabel>

#include "widgets/viewer.hpp"

namespace passlens {

/// A tick box for each kind of mark.
class MarkBoxes {
public:
    MarkBoxes() = default;
    MarkBoxes(QHBoxLayout& row, const std::function<void(uint8_t mark)>& on_toggle);

    void show(uint8_t present, uint8_t on) const;

private:
    std::vector<QCheckBox*> boxes_;
};

/// Names the overlays that the frame has, and turns each on and off.
class Legend : public QWidget {
public:
    explicit Legend(Viewer& viewer);

private:
    void refresh();

    Viewer* viewer_;
    MarkBoxes marks_;
    QCheckBox* groups_;
    QLabel* memory_ = nullptr;
};

}  // namespace passlens
