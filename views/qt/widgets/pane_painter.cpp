#include "widgets/pane_painter.hpp"

#include "canvas/pixel_values.hpp"
#include "widgets/qt_text.hpp"

namespace passlens {
namespace {

QRectF to_qt(const cv::Rect2d& rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

}  // namespace

PanePainter::PanePainter(QPainter& painter, const QPalette& palette, const Camera& camera, const cv::Rect2d& area)
    : painter_(&painter), palette_(&palette), camera_(&camera), area_(area) {
    painter.save();
}

QRectF PanePainter::on_screen(const cv::Rect& pixels) const {
    return to_qt({camera_->to_screen(pixels.tl(), area_), camera_->to_screen(pixels.br(), area_)});
}

void PanePainter::title(const Pane& pane) {
    const QFont plain = painter_->font();
    const QRectF strip(area_.x, area_.y - title_height(plain), area_.width, title_height(plain));
    painter_->fillRect(strip, palette_->color(QPalette::Window));
    const QRectF text = strip.adjusted(8, 4, -8, -5);
    QFont bold = plain;
    bold.setBold(true);
    const auto write = [&](const QFont& face, QPalette::ColorRole role, Qt::Alignment place, const std::string& words) {
        painter_->setFont(face);
        painter_->setPen(palette_->color(role));
        painter_->drawText(text, place, QFontMetricsF(face).elidedText(qt(words), Qt::ElideRight, text.width()));
    };
    write(bold, QPalette::WindowText, Qt::AlignTop, pane.title);
    write(plain, QPalette::PlaceholderText, Qt::AlignBottom, pane.source);
    painter_->setClipRect(to_qt(area_));
}

void PanePainter::values(const Pane& pane) {
    QFont small = painter_->font();
    small.setPointSizeF(small.pointSizeF() * 0.85);
    painter_->setFont(small);
    const QFontMetricsF metrics(small);
    for (const PixelLabel& label :
         pixel_labels(pane, area_, *camera_, {metrics.horizontalAdvance('0'), metrics.height()})) {
        painter_->setPen(label.on_light ? Qt::black : Qt::white);
        painter_->drawText(to_qt(label.box), Qt::AlignCenter, qt(label.text));
    }
}

void PanePainter::wipe_line(double share) {
    const double x = area_.x + area_.width * share;
    painter_->fillRect(QRectF(x - 1, area_.y, 2, area_.height), Qt::white);
    painter_->fillRect(QRectF(x - 5, area_.y + area_.height / 2 - 16, 10, 32), Qt::white);
}

void PanePainter::box(const Box& box) {
    const QRectF rect = on_screen(box.rect);
    if (box.kind == Box::active_group) return outline(box.rect, Qt::white);
    painter_->fillRect(rect, box.kind == Box::halo ? QColor(240, 228, 66, 60) : QColor(255, 255, 255, 50));
    painter_->setPen(box.kind == Box::halo ? QColor(240, 228, 66) : QColor(255, 255, 255, 150));
    painter_->drawRect(rect);
}

void PanePainter::outline(const cv::Rect& pixels, const QColor& colour, double least_side) {
    QRectF rect = on_screen(pixels);
    const double more = std::max(least_side - rect.width(), 0.0) / 2;
    rect.adjust(-more, -more, more, more);
    // On black, so that it shows on any picture.
    for (const QPen& pen : {QPen(Qt::black, 4), QPen(colour, 2)}) {
        painter_->setPen(pen);
        painter_->drawRect(rect);
    }
}

}  // namespace passlens
