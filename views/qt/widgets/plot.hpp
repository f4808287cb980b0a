#pragma once

#include <QWidget>

namespace passlens {

/// Curves over evenly spaced positions, to one scale that includes 0.
class Plot : public QWidget {
public:
    struct Curve {
        std::vector<double> values;
        QColor colour;
    };

    explicit Plot(const QString& name);
    /// `left` and `right` name the ends of the horizontal axis. Hidden if there are no curves.
    void show_curves(QString title, std::vector<Curve> curves, QString left, QString right);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString title_, left_, right_;
    std::vector<Curve> curves_;
};

}  // namespace passlens
