#pragma once

#include <QColor>
#include <QImage>
#include <QObject>

#include "compare/verdict.hpp"
#include "widgets/mode.hpp"

namespace passlens {

void apply_theme(bool dark);
bool is_dark();

/// Makes this mode's colour the palette's Highlight, and its Link for text.
void apply_accent(Mode mode);
QColor accent_of(Mode mode);
QColor accent_under_white(Mode mode);

class ThemeChanges : public QObject {
    Q_OBJECT

Q_SIGNALS:
    void changed();
};
ThemeChanges& theme_changes();

/// Orange above zero and blue below, which colour-blind viewers can tell apart. `share` runs from -1 to 1.
QColor weight_colour(double share);

/// One pixel for each of these doubles, in those colours.
QImage weights_picture(const cv::Mat& weights);

/// For text. A symbol always goes with it.
QColor verdict_colour(Agreement agreement);

}  // namespace passlens
