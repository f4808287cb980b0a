#include "tune/controls.hpp"

#include "widgets/control_painter.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"
#include "widgets/qt_image.hpp"

namespace passlens {

QToolButton* small_button(const QString& name, const QString& icon, const QString& tip,
                          const std::function<void()>& on_click) {
    auto* made = named(new QToolButton, name);
    made->setIcon(icon_of(icon));
    made->setIconSize({18, 18});
    made->setToolTip(tip);
    made->setAutoRaise(true);
    made->setFocusPolicy(Qt::TabFocus);
    if (on_click) QObject::connect(made, &QToolButton::clicked, made, on_click);
    return made;
}

QWidget* slider_row(const QString& label, const QString& tip, QSlider* slider, QAbstractSpinBox* box) {
    auto* row = new QWidget;
    for (QWidget* widget : std::initializer_list<QWidget*>{row, slider, box}) widget->setToolTip(tip);
    box->setFixedWidth(box->fontMetrics().horizontalAdvance("000.00") + 36);
    QVBoxLayout* column = bare_column(row, 0);
    column->addLayout(row_of({plain_label(label), box}));
    column->addWidget(slider);
    return row;
}

QVBoxLayout* bare_column(QWidget* widget, int spacing) {
    auto* column = new QVBoxLayout(widget);
    column->setContentsMargins({});
    column->setSpacing(spacing);
    return column;
}

QPixmap thumbnail_pixmap(const cv::Mat& thumbnail, QSize size) {
    QPixmap pixmap(size * 2);
    pixmap.fill(Qt::transparent);
    if (!thumbnail.empty()) {
        const QImage image = to_qimage(thumbnail).scaled(pixmap.size(), Qt::KeepAspectRatio, Qt::SmoothTransformation);
        QPainter(&pixmap).drawImage((pixmap.width() - image.width()) / 2, (pixmap.height() - image.height()) / 2,
                                    image);
    }
    pixmap.setDevicePixelRatio(2);
    return pixmap;
}

void paint_chip(QPainter& painter, const QStyleOption& option, const QRect& box, bool is_present) {
    const QPalette& palette = option.palette;
    const QColor resting = colour_of(option.state.testFlag(QStyle::State_MouseOver) ? Tint::line : Tint::card);
    ControlPainter(painter, option)
        .rounded(box, box.height() / 2.0, is_present ? accent_wash(palette) : resting,
                 is_present ? palette.color(QPalette::Link) : colour_of(Tint::line));
    painter.setPen(palette.color(QPalette::Text));
}

}  // namespace passlens
