#include "widgets/pane_painter.hpp"

#include <ranges>

#include "canvas/pixel_values.hpp"
#include "widgets/design.hpp"
#include "widgets/qt_text.hpp"

namespace passlens {
namespace {

constexpr double longest_colour_bar = 140;

/// Drawn apart, since painting with OpenGL does not smooth curves.
QImage wipe_handle(double pixel_ratio) {
    constexpr int radius = PanePainter::wipe_grip;
    QImage handle(QSize(2 * radius, 2 * radius) * pixel_ratio, QImage::Format_ARGB32_Premultiplied);
    handle.setDevicePixelRatio(pixel_ratio);
    handle.fill(Qt::transparent);
    QPainter painter(&handle);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(radius, radius);
    painter.setPen(QColor(0, 0, 0, 110));
    painter.setBrush(Qt::white);
    painter.drawEllipse(QPointF(), radius - 1, radius - 1);
    painter.setPen(QPen(QColor(40, 40, 44), 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    for (const double side : {-1, 1}) painter.drawPolyline(QPolygonF({{4 * side, -4}, {8 * side, 0}, {4 * side, 4}}));
    return handle;
}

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

void PanePainter::write_at_end(QRectF& line, const std::string& words) {
    QRectF taken;
    painter_->drawText(line, Qt::AlignRight | Qt::AlignVCenter, qt(words), &taken);
    line.setRight(taken.left() - space::tight);
}

void PanePainter::colour_bar(QRectF& line, const ColourScale& scale) {
    const double numbers = painter_->fontMetrics().horizontalAdvance(qt(scale.low_text() + scale.high_text()));
    const double length = std::min(line.width() - numbers - 2 * space::tight, longest_colour_bar);
    if (length < space::margin) return;
    write_at_end(line, scale.high_text());
    const cv::Mat& colours = scale.colours();
    const QRectF bar(line.right() - length, std::round(line.center().y()) - 4, length, 8);
    painter_->drawImage(bar, QImage(colours.data, colours.cols, 1, QImage::Format_RGB888));
    if (scale.is_of_errors)
        painter_->fillRect(QRectF(scale.is_signed ? bar.center().x() - 2 : bar.left(), bar.top(), 4, bar.height()),
                           Qt::black);
    line.setRight(bar.left() - space::tight);
    write_at_end(line, scale.low_text());
    line.adjust(0, 0, -space::usual, 0);
}

void PanePainter::title(const Pane& pane, const Look& look) {
    const int height = title_height(painter_->font());
    const QRectF strip(area_.x, area_.y - height, area_.width, height);
    painter_->fillRect(strip, palette_->color(QPalette::Window));
    QRectF line = strip.adjusted(space::usual, 0, -space::usual, 0);
    const auto write = [&](const std::string& words) {
        QRectF taken;
        painter_->drawText(line, Qt::AlignVCenter,
                           QFontMetricsF(painter_->font()).elidedText(qt(words), Qt::ElideRight, line.width()), &taken);
        line.setLeft(taken.right() + space::usual);
    };
    painter_->setFont(font_of(Type::strong));
    painter_->setPen(palette_->color(QPalette::WindowText));
    write(pane.title);

    painter_->setFont(font_of(Type::caption));
    if (const auto scale = scale_of(pane, look); scale && !pane.shows_no_difference()) colour_bar(line, *scale);
    for (const auto& swatch : std::views::reverse(pane.key)) {
        if (painter_->fontMetrics().horizontalAdvance(qt(swatch.text)) + space::margin > line.width()) break;
        write_at_end(line, swatch.text);
        painter_->fillRect(QRectF(line.right() - 8, std::round(line.center().y()) - 4, 8, 8),
                           QColor(swatch.colour[0], swatch.colour[1], swatch.colour[2]));
        line.adjust(0, 0, -8 - space::margin, 0);
    }
    painter_->setPen(colour_of(Tint::quiet));
    if (!pane.is_difference && line.width() > 2 * space::wide) write(pane.source);
    painter_->setClipRect(to_qt(area_));
}

void PanePainter::remark(const Pane& pane) {
    const bool is_same = pane.shows_no_difference();
    if (!is_same && !(pane.picture.empty() && pane.is_difference)) return;
    const QRectF area = to_qt(area_);
    if (pane.overlay.empty()) painter_->fillRect(area, palette_->color(QPalette::Dark));
    const QRectF text = area.adjusted(space::usual, 0, -space::usual, 0);
    QString words = pane.source == "none" ? "Nothing to compare with" : qt(pane.source);
    if (is_same) {
        painter_->setFont(font_of(Type::lead));
        painter_->setPen(palette_->color(QPalette::Text));
        painter_->drawText(text.adjusted(0, 0, 0, -area.height() / 2), Qt::AlignHCenter | Qt::AlignBottom,
                           "No difference");
        words = "Every pixel is the same";
    }
    painter_->setFont(font_of(Type::body));
    painter_->setPen(colour_of(Tint::quiet));
    painter_->drawText(text.adjusted(0, area.height() / 2 + 2, 0, 0), Qt::AlignHCenter | Qt::TextWordWrap,
                       words.left(1).toUpper() + words.mid(1));
}

void PanePainter::values(const Pane& pane) {
    const QFont small = font_of(Type::caption);
    painter_->setFont(small);
    const QFontMetricsF metrics(small);
    for (const PixelLabel& label :
         pixel_labels(pane, area_, *camera_, {metrics.horizontalAdvance('0'), metrics.height()})) {
        painter_->setPen(label.on_light ? Qt::black : Qt::white);
        painter_->drawText(to_qt(label.box), Qt::AlignCenter, qt(label.text));
    }
}

void PanePainter::chip(QPointF corner, bool ends_there, const QString& words) {
    painter_->setFont(font_of(Type::strong));
    const QFontMetrics metrics = painter_->fontMetrics();
    QRectF box(corner, QSizeF(metrics.horizontalAdvance(words) + 2 * space::usual, metrics.height() + space::tight));
    if (ends_there) box.moveRight(corner.x());
    painter_->fillRect(box, QColor(0, 0, 0, 170));
    painter_->setPen(Qt::white);
    painter_->drawText(box, Qt::AlignCenter, words);
}

void PanePainter::zoom_figure(const QString& text) {
    chip(to_qt(area_).bottomRight() - QPointF(space::usual, space::usual + space::wide), true, text);
}

void PanePainter::wipe(const Pane& pane, const cv::Rect& image) {
    if (!pane.wipe) return;
    const double x = std::round(area_.x + area_.width * *pane.wipe);
    painter_->save();
    painter_->setClipRect(QRectF(area_.x, area_.y, x - area_.x, area_.height));
    values({.picture = {pane.other}});
    painter_->restore();

    const QRectF picture = on_screen(image) & to_qt(area_);
    painter_->fillRect(QRectF(x - 2, picture.top(), 4, picture.height()), QColor(0, 0, 0, 70));
    painter_->fillRect(QRectF(x - 1, picture.top(), 2, picture.height()), Qt::white);
    chip({x - space::usual, picture.top() + space::usual}, true, qt(pane.sides[0]));
    chip({x + space::usual, picture.top() + space::usual}, false, qt(pane.sides[1]));
    painter_->drawImage(QPointF(x, std::round(picture.center().y())) - QPointF(wipe_grip, wipe_grip),
                        wipe_handle(painter_->device()->devicePixelRatioF()));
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
