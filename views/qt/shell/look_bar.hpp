#pragma once

#include <QBoxLayout>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFrame>
#include <QLabel>
#include <QToolButton>

#include "widgets/canvas_widget.hpp"

namespace passlens {

/// What the result is compared with, and how both are shown. It floats at the foot of the canvas, which owns it.
class LookBar : public QFrame {
public:
    LookBar(Viewer& viewer, CanvasWidget& canvas);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* comparison_controls();
    QWidget* display_controls();
    QWidget* difference_options();
    QComboBox* choice(const QString& name, const QString& tip, const std::function<void(int)>& on_choice);
    QDoubleSpinBox* number(const QString& name, double least, double most, double Look::*field);
    QToolButton* toggle(const QString& name, const QString& icon, const QString& tip, bool Look::*field);
    void refresh();
    /// In two rows, if one would not fit.
    void place();

    Viewer* viewer_;
    CanvasWidget* canvas_;
    QBoxLayout* halves_;
    QComboBox *baseline_ = nullptr, *arrangement_ = nullptr, *metric_ = nullptr, *channel_ = nullptr;
    QDoubleSpinBox *gain_ = nullptr, *exposure_ = nullptr;
    QToolButton *pin_ = nullptr, *difference_ = nullptr, *clipping_ = nullptr, *signs_ = nullptr;
};

}  // namespace passlens
