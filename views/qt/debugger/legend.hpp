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
    /// Shortens their titles, or leaves them to the tool tips, until they fit this width.
    void fit(int room) const;

private:
    std::vector<QCheckBox*> boxes_;
};

/// Names the overlays that the frame has, and turns each on and off. It takes whatever width it is given.
class Legend : public QWidget {
public:
    explicit Legend(Viewer& viewer);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();

    Viewer* viewer_;
    MarkBoxes marks_;
    QWidget* memory_;
};

}  // namespace passlens
