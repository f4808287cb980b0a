#include "widgets/plot.hpp"

#include <QVBoxLayout>

// The library's header uses keywords that our build turns off.
#define signals Q_SIGNALS  // NOLINT(readability-identifier-naming)
#define foreach Q_FOREACH  // NOLINT(readability-identifier-naming)
#include <qcustomplot.h>
#undef foreach
#undef signals

#include "widgets/design.hpp"
#include "widgets/fields.hpp"
#include "widgets/theme.hpp"

namespace passlens {
namespace {

QColor colour_of(Plot::Ink ink) {
    switch (ink) {
    case Plot::Ink::red:
        return is_dark() ? 0xff7b6b : 0xc8321e;
    case Plot::Ink::green:
        return colour_of(Tint::good);
    case Plot::Ink::blue:
        return colour_of(Tint::blue);
    case Plot::Ink::orange:
        return colour_of(Tint::orange);
    default:
        return QApplication::palette().color(QPalette::Text);
    }
}

void dress_axis(QCPAxis& axis, int ticks) {
    const QColor line = colour_of(Tint::line);
    const QColor quiet = colour_of(Tint::quiet);
    axis.setBasePen(line);
    axis.setTickPen(quiet);
    axis.setTickLength(0, 3);
    axis.setSubTicks(false);
    axis.setTickLabelFont(font_of(Type::caption));
    axis.setTickLabelColor(quiet);
    axis.setTickLabelPadding(2);
    axis.setLabelFont(font_of(Type::caption));
    axis.setLabelColor(quiet);
    axis.setLabelPadding(1);
    axis.setPadding(0);
    axis.setNumberFormat("g");
    axis.ticker()->setTickCount(ticks);
    axis.grid()->setPen(line);
    axis.grid()->setZeroLinePen(quiet);
}

/// No pass or pixel lies between two whole numbers.
QSharedPointer<QCPAxisTicker> ticker_for(const Plot::Figure& figure) {
    if (figure.step != 1) return QSharedPointer<QCPAxisTicker>::create();
    auto ticker = QSharedPointer<QCPAxisTickerFixed>::create();
    ticker->setTickStep(1);
    ticker->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
    return ticker;
}

}  // namespace

Plot::Plot(const QString& name)
    : title_(named(plain_label(), name + " title")), values_(named(new QLabel, name + " values")) {
    named(this, name)->setMinimumSize(160, 120);
    title_->setFont(font_of(Type::strong));
    values_->setFont(font_of(Type::caption));
    values_->setTextFormat(Qt::RichText);
    values_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    values_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* heading = new QHBoxLayout;
    heading->addWidget(title_);
    heading->addWidget(values_, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(heading);
    hide();
    follow_theme(this, [this] { redraw(); });
}

void Plot::make_chart() {
    chart_ = named(new QCustomPlot, objectName() + " chart");
    chart_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    chart_->setFocusPolicy(Qt::NoFocus);
    chart_->setLocale(QLocale::c());
    chart_->axisRect()->setMinimumMargins({0, space::usual, space::margin, 0});
    cursor_ = new QCPItemStraightLine(chart_);
    connect(chart_, &QCustomPlot::mouseMove, this,
            [this](const QMouseEvent* event) { read_out(chart_->xAxis->pixelToCoord(event->position().x())); });
    qobject_cast<QVBoxLayout*>(layout())->addWidget(chart_, 1);
}

void Plot::show_figure(Figure figure) {
    figure_ = std::move(figure);
    if (!chart_ && !figure_.curves.empty()) make_chart();
    redraw();
    setVisible(!figure_.curves.empty());
}

void Plot::redraw() {
    if (figure_.curves.empty()) return;
    chart_->setBufferDevicePixelRatio(devicePixelRatioF());
    chart_->setBackground(QApplication::palette().window());
    chart_->axisRect()->setBackground(QApplication::palette().base());
    chart_->xAxis->setTicker(ticker_for(figure_));
    dress_axis(*chart_->xAxis, 4);
    dress_axis(*chart_->yAxis, 3);
    chart_->xAxis->setLabel(figure_.across);
    cursor_->setPen(colour_of(Tint::quiet));
    chart_->clearGraphs();
    QCPRange across(figure_.first, figure_.first + figure_.step);
    QCPRange up(0, 0);
    for (const Curve& curve : figure_.curves) {
        QCPGraph* graph = chart_->addGraph();
        graph->setPen(QPen(colour_of(curve.ink), curve.values.size() > 300 ? 1 : 1.5));
        for (double index = 0; const double value : curve.values) {
            const double position = figure_.first + figure_.step * index++;
            // NaN leaves a gap.
            graph->addData(position, std::isfinite(value) ? value : qQNaN());
            across.expand(position);
            if (std::isfinite(value)) up.expand(std::min(value, figure_.top.value_or(value)));
        }
    }
    chart_->xAxis->setRange(across);
    chart_->yAxis->setRange(up.lower, up.size() > 0 ? up.upper + 0.05 * up.size() : 1);
    read_out({});
}

void Plot::read_out(std::optional<double> position) {
    if (figure_.curves.empty() || figure_.curves[0].values.empty()) return;
    const auto last = static_cast<double>(figure_.curves[0].values.size() - 1);
    const double index = std::clamp(std::round((position.value_or(0) - figure_.first) / figure_.step), 0.0, last);
    const double at = figure_.first + figure_.step * index;
    QStringList parts;
    for (const Curve& curve : figure_.curves) {
        const double value = curve.values[static_cast<size_t>(index)];
        const QString text =
            position ? QString::number(value, 'g', value == std::rint(value) ? 9 : 4) + figure_.unit : curve.name;
        parts << QString("<span style='color:%1'>%2</span>").arg(colour_of(curve.ink).name(), text.toHtmlEscaped());
    }
    title_->setText(position ? "At " + QString::number(at, 'g', at == std::rint(at) ? 9 : 3) : figure_.title);
    values_->setText(parts.join("&nbsp;&nbsp;"));
    cursor_->setVisible(position.has_value());
    cursor_->point1->setCoords(at, 0);
    cursor_->point2->setCoords(at, chart_->yAxis->range().upper);
    chart_->replot(QCustomPlot::rpQueuedReplot);
}

void Plot::leaveEvent(QEvent* /*event*/) {
    read_out({});
}

}  // namespace passlens
