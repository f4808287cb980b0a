#include "widgets/plot.hpp"

#include <QPainter>

#include "widgets/fields.hpp"

namespace passlens {

Plot::Plot(const QString& name) {
    named(this, name)->setFixedHeight(fontMetrics().height() * 8);
    hide();
}

void Plot::show_curves(QString title, std::vector<Curve> curves, QString left, QString right) {
    title_ = std::move(title);
    curves_ = std::move(curves);
    left_ = std::move(left);
    right_ = std::move(right);
    setVisible(!curves_.empty());
    update();
}

void Plot::paintEvent(QPaintEvent* /*event*/) {
    double low = 0;
    double high = 0;
    for (const Curve& curve : curves_)
        for (const double value : curve.values)
            if (std::isfinite(value)) {
                low = std::min(low, value);
                high = std::max(high, value);
            }
    if (high == low) high = 1;
    QPainter painter(this);
    const int line = fontMetrics().height();
    const QRectF area = QRectF(rect()).adjusted(0, line + 2, 0, -line - 2);
    painter.fillRect(area, palette().base());
    painter.drawText(rect(), Qt::AlignTop | Qt::AlignLeft, title_);
    painter.setPen(palette().placeholderText().color());
    painter.drawText(rect(), Qt::AlignTop | Qt::AlignRight, qt(fmt::format("{:.4g} to {:.4g}", low, high)));
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignLeft, left_);
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignRight, right_);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [values, colour] : curves_) {
        const auto last = static_cast<double>(std::max<size_t>(values.size() - 1, 1));
        QPolygonF points;
        for (size_t index = 0; index < values.size(); ++index)
            if (std::isfinite(values[index]))
                points << QPointF(area.width() * static_cast<double>(index) / last,
                                  area.bottom() - 1 - (area.height() - 2) * (values[index] - low) / (high - low));
        painter.setPen(colour);
        painter.drawPolyline(points);
    }
}

}  // namespace passlens
