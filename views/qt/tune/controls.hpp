#pragma once

#include <QAbstractSpinBox>
#include <QBoxLayout>
#include <QSlider>
#include <QStyleOption>
#include <QToolButton>
#include <functional>

#include <opencv2/core.hpp>

// Small parts that the panels for tuning share.
namespace passlens {

QToolButton* small_button(const QString& name, const QString& icon, const QString& tip,
                          const std::function<void()>& on_click = {});

/// A label with its number at the right, over a slider as wide as the panel.
QWidget* slider_row(const QString& label, const QString& tip, QSlider* slider, QAbstractSpinBox* box);

/// With no margins.
QVBoxLayout* bare_column(QWidget* widget, int spacing);

/// In the middle of a clear pixmap of this size, and sharp on any screen.
QPixmap thumbnail_pixmap(const cv::Mat& thumbnail, QSize size);

constexpr int chip_height = 24;
/// The face of a chip, in the option's state. It leaves the painter's pen in the colour for its text.
void paint_chip(QPainter& painter, const QStyleOption& option, const QRect& box, bool is_present);

}  // namespace passlens
