#include "start/example_tile.hpp"

#include <QPainter>
#include <QPainterPath>

#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {

ExampleTile::ExampleTile(const QString& title) {
    named(this, title);
    setText(title);
    setToolTip("Open this example");
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_Hover);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void ExampleTile::set_picture(const QImage& picture) {
    picture_ = picture;
    update();
}

void ExampleTile::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF frame = QRectF(rect()).adjusted(1, 1, -1, -fontMetrics().height() - space::usual);
    QBrush fill = palette().dark();
    if (has_picture()) {
        const qreal scale = devicePixelRatioF();
        const QSize room = (frame.size() * scale).toSize();
        // Small pictures are about their pixels, which must stay sharp.
        const QImage scaled =
            picture_.scaled(room, Qt::KeepAspectRatioByExpanding,
                            picture_.width() > room.width() ? Qt::SmoothTransformation : Qt::FastTransformation);
        fill = QBrush(scaled.copy((scaled.width() - room.width()) / 2, 0, room.width(), room.height()));
        fill.setTransform(QTransform::fromTranslate(frame.left(), frame.top()).scale(1 / scale, 1 / scale));
    }
    const bool is_lit = underMouse() || hasFocus();
    painter.setPen(is_lit ? QPen(palette().link(), 2) : QPen(colour_of(Tint::line)));
    painter.setBrush(fill);
    painter.drawRoundedRect(frame, space::corner, space::corner);
    painter.setPen(palette().color(QPalette::WindowText));
    painter.drawText(rect(), Qt::AlignLeft | Qt::AlignBottom, text());
}

}  // namespace passlens
