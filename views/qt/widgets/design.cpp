#include "widgets/design.hpp"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>

#include "widgets/theme.hpp"

namespace passlens {
namespace {

/// The font draws an icon for the ligature of its name.
class GlyphIcon : public QIconEngine {
public:
    explicit GlyphIcon(QString name) : name_(std::move(name)) {}

    QIconEngine* clone() const override { return new GlyphIcon(name_); }

    void paint(QPainter* painter, const QRect& box, QIcon::Mode mode, QIcon::State state) override {
        QFont font("Material Icons");
        font.setPixelSize(std::min(box.width(), box.height()));
        const QPalette palette = QApplication::palette();
        painter->save();
        painter->setFont(font);
        painter->setPen(mode == QIcon::Disabled ? palette.color(QPalette::Disabled, QPalette::Text)
                        : state == QIcon::On    ? palette.color(QPalette::Link)
                                                : palette.color(QPalette::Text));
        painter->drawText(box, Qt::AlignCenter | Qt::TextDontClip, name_);
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

private:
    QString name_;
};

}  // namespace

QFont font_of(Type type) {
    constexpr std::pair<int, QFont::Weight> scale[] = {
        {11, QFont::Normal},   {13, QFont::Normal},   {13, QFont::DemiBold}, {16, QFont::Normal},
        {18, QFont::DemiBold}, {28, QFont::DemiBold}, {13, QFont::Normal}};
    const auto [pixels, weight] = scale[static_cast<size_t>(type)];
    QFont font(type == Type::code ? "JetBrains Mono" : "Inter");
    font.setStyleHint(type == Type::code ? QFont::Monospace : QFont::SansSerif);
    font.setPointSizeF(pixels * 0.75);  // In points, so that it follows the desktop's scale for text.
    font.setWeight(weight);
    if (type == Type::code) font.setStyleStrategy(QFont::PreferNoShaping);  // Or >= would be drawn as one sign.
    return font;
}

QIcon icon_of(const QString& name) {
    return QIcon(new GlyphIcon(name));
}

QColor colour_of(Tint tint) {
    constexpr QRgb on_dark[] = {0xa0a4ad, 0x383b42, 0x2a2d33, 0x5fd3b0, 0xe3cd62, 0xff9d5c, 0x6cb2f5, 0xf09a4a};
    constexpr QRgb on_light[] = {0x5c5f66, 0xd5d7dc, 0xffffff, 0x00694d, 0x6f5a00, 0xb03c00, 0x1a63b5, 0xb85c00};
    return (is_dark() ? on_dark : on_light)[static_cast<size_t>(tint)];
}

void follow_theme(QObject* owner, const std::function<void()>& apply) {
    QObject::connect(&theme_changes(), &ThemeChanges::changed, owner, apply);
    apply();
}

void set_tint(QWidget* widget, Tint tint) {
    follow_theme(widget, [widget, tint] {
        QPalette colours;
        for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText})
            colours.setColor(role, colour_of(tint));
        widget->setPalette(colours);
    });
}

}  // namespace passlens
