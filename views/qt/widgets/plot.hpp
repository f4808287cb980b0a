#pragma once

#include <QLabel>
#include <optional>
#include <vector>

class QCustomPlot;
class QCPItemStraightLine;

namespace passlens {

/// Curves over evenly spaced positions, to one scale that includes 0. Their values show under the mouse.
class Plot : public QWidget {
public:
    /// Each theme has its own shade of these.
    enum class Ink { plain, red, green, blue, orange };
    struct Curve {
        QString name;
        std::vector<double> values;
        Ink ink = Ink::plain;
    };
    struct Figure {
        QString title;
        QString across;  ///< The horizontal axis, with its unit.
        double first = 0, step = 1;
        std::vector<Curve> curves;  ///< Of one length.
        QString unit;               ///< After each value.
        std::optional<double> top;  ///< Values above it run off the plot.
    };

    explicit Plot(const QString& name);
    /// Hidden if there are no curves.
    void show_figure(Figure figure);

    QSize sizeHint() const override { return {240, 170}; }

protected:
    void leaveEvent(QEvent* event) override;

private:
    /// Not before there is something to show, which keeps the window quick to start.
    void make_chart();
    void redraw();
    void read_out(std::optional<double> position);

    Figure figure_;
    QLabel *title_, *values_;
    QCustomPlot* chart_ = nullptr;
    QCPItemStraightLine* cursor_ = nullptr;
};

}  // namespace passlens
