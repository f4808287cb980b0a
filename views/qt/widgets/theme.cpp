#include "widgets/theme.hpp"

#include <QApplication>
#include <QPalette>
#include <QToolTip>

#include "widgets/design.hpp"
#include "widgets/flat_style.hpp"

namespace passlens {
namespace {

Mode accented_mode = Mode::tune;

}  // namespace

ThemeChanges& theme_changes() {
    static ThemeChanges changes;
    return changes;
}

QColor accent_of(Mode mode) {
    constexpr QRgb on_dark[] = {0x6cb2f5, 0xc39bf7, 0x5fd3b0};
    constexpr QRgb on_light[] = {0x1a63b5, 0x7440c0, 0x00755a};
    return (is_dark() ? on_dark : on_light)[static_cast<size_t>(mode)];
}

QColor accent_under_white(Mode mode) {
    constexpr QRgb under_white[] = {0x2a72c4, 0x7c4fc7, 0x12806a};
    return under_white[static_cast<size_t>(mode)];
}

void apply_accent(Mode mode) {
    accented_mode = mode;
    QPalette palette = QApplication::palette();
    palette.setColor(QPalette::Highlight, accent_under_white(mode));
    palette.setColor(QPalette::Link, accent_of(mode));
    QApplication::setPalette(palette);
    Q_EMIT theme_changes().changed();
}

bool is_dark() {
    return QApplication::palette().color(QPalette::Window).lightness() < 128;
}

void apply_theme(bool dark) {
    struct Shade {
        QPalette::ColorRole role;
        QRgb dark, light;
    };
    constexpr Shade shades[] = {
        {QPalette::Window, 0x212328, 0xf3f4f6},      {QPalette::WindowText, 0xe8e8ea, 0x1c1c20},
        {QPalette::Base, 0x17181c, 0xffffff},        {QPalette::AlternateBase, 0x1d1f23, 0xf5f5f7},
        {QPalette::Text, 0xe8e8ea, 0x1c1c20},        {QPalette::PlaceholderText, 0xa0a4ad, 0x5c5f66},
        {QPalette::Button, 0x31343b, 0xe5e7eb},      {QPalette::ButtonText, 0xe8e8ea, 0x1c1c20},
        {QPalette::ToolTipBase, 0x2a2d33, 0xffffff}, {QPalette::ToolTipText, 0xe8e8ea, 0x1c1c20},
        {QPalette::Dark, 0x111215, 0xd9dbe0},        {QPalette::HighlightedText, 0xffffff, 0xffffff}};
    QPalette palette(QColor(dark ? 0x31343b : 0xe5e7eb));
    for (const Shade& shade : shades) palette.setColor(shade.role, dark ? shade.dark : shade.light);
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, QColor(0x85878d));
    if (!dynamic_cast<FlatStyle*>(QApplication::style())) QApplication::setStyle(new FlatStyle);
    QApplication::setFont(font_of(Type::body));
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
    QToolTip::setFont(font_of(Type::body));
    apply_accent(accented_mode);
}

QColor weight_colour(double share) {
    QColor colour = share < 0 ? QColor(0x3d8fe0) : QColor(0xe0832a);
    colour.setAlphaF(static_cast<float>(0.65 * std::sqrt(std::abs(share))));
    return colour;
}

QImage weights_picture(const cv::Mat& weights) {
    // Each sign has its own scale, or a sharpening mask's centre would hide its halo.
    double least = 0;
    double most = 0;
    cv::minMaxLoc(weights, &least, &most);
    const double negligible = std::max({-least * 1e-6, most * 1e-6, DBL_MIN});
    QImage picture(weights.cols, weights.rows, QImage::Format_ARGB32);
    for (int y = 0; y < weights.rows; ++y)
        for (int x = 0; x < weights.cols; ++x) {
            const double weight = weights.at<double>(y, x);
            const double share = weight / std::max(weight < 0 ? -least : most, negligible);
            picture.setPixelColor(x, y, weight_colour(std::isfinite(share) ? share : 1));
        }
    return picture;
}

QColor verdict_colour(Agreement agreement) {
    constexpr QRgb on_dark[] = {0x5fd3b0, 0x8cc4f5, 0xff9d5c, 0xe3cd62};
    constexpr QRgb on_light[] = {0x00694d, 0x155a9c, 0xb03c00, 0x6f5a00};
    return (is_dark() ? on_dark : on_light)[static_cast<size_t>(agreement)];
}

}  // namespace passlens
