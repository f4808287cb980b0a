#include "recordings/timeline_view.hpp"

#include <QCoreApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {
namespace {

constexpr int overview_height = 14;
constexpr int most_visible_lanes = 3;

QColor flag_colour(Timeline::Flag flag) {
    return colour_of(flag == Timeline::Flag::fault ? Tint::fault : Tint::blue);
}

}  // namespace

TimelineView::TimelineView(RunSession& session) : session_(&session) {
    named(this, "commands");
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);  // The overview stands in for it.
    connect(session_, &RunSession::run_changed, this, &TimelineView::lay_out);
    connect(session_, &RunSession::focus_changed, this, &TimelineView::reveal_selection);
}

QRect TimelineView::overview() const {
    if (horizontalScrollBar()->maximum() == 0) return {};
    return {caption_width(), viewport()->height() - overview_height, viewport()->width() - caption_width() - 6,
            overview_height - 2};
}

void TimelineView::lay_out() {
    if (!session_->has_process()) return;
    const Timeline& timeline = session_->timeline();
    const int lanes = static_cast<int>(timeline.lanes.size());
    const auto widest = std::ranges::max_element(
        timeline.stops, {}, [](const Timeline::Stop& stop) { return stop.verb.size() + stop.object.size(); });
    const int letter = fontMetrics().horizontalAdvance('0');
    if (widest != timeline.stops.end())
        column_width_ =
            std::clamp(fontMetrics().horizontalAdvance(qt("● " + widest->verb + " " + widest->object)) + space::wide,
                       12 * letter, 24 * letter);
    horizontalScrollBar()->setRange(0, std::max(static_cast<int>(timeline.stops.size()) - visible_columns(), 0));
    verticalScrollBar()->setRange(0, std::max(lanes - most_visible_lanes, 0));
    setFixedHeight(std::clamp(lanes, 1, most_visible_lanes) * lane_height() +
                   (overview().isEmpty() ? 0 : overview_height + 2));
    reveal_selection();
}

void TimelineView::reveal_selection() {
    viewport()->update();
    if (!session_->has_process() || session_->timeline().stops.empty()) return;
    const int column = session_->timeline().column_of(session_->focus().command);
    const auto reveal = [](QScrollBar& bar, int place, int visible) {
        if (place < bar.value() || place >= bar.value() + visible) bar.setValue(place - visible / 2);
    };
    reveal(*horizontalScrollBar(), column, visible_columns());
    reveal(*verticalScrollBar(), session_->timeline().stops[column].lane, most_visible_lanes);
}

void TimelineView::resizeEvent(QResizeEvent* /*event*/) {
    lay_out();
}

QRect TimelineView::place_of(int column) const {
    return QRect(caption_width() + (column - horizontalScrollBar()->value()) * column_width_,
                 (session_->timeline().stops[column].lane - verticalScrollBar()->value()) * lane_height(),
                 column_width_, lane_height())
        .adjusted(3, 3, -3, -3);
}

void TimelineView::paint_stop(QPainter& painter, int column) const {
    const Timeline::Stop& stop = session_->timeline().stops[column];
    const bool is_selected = column == session_->timeline().column_of(session_->focus().command);
    const bool is_flagged = stop.flag != Timeline::Flag::none;
    const bool is_launch = stop.kind == Timeline::Kind::launch;
    const QRect box = place_of(column);
    painter.setPen(is_flagged ? QPen(flag_colour(stop.flag), 1.5) : QPen(colour_of(Tint::line)));
    painter.setBrush(palette().color(is_selected ? QPalette::Highlight
                                     : is_launch ? QPalette::Button
                                                 : QPalette::Window));
    painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), space::corner, space::corner);
    QRect rest = box.adjusted(space::usual, 0, -space::tight, 0);
    const auto write = [&](const QString& words, const QColor& colour) {
        painter.setPen(is_selected ? palette().color(QPalette::HighlightedText) : colour);
        painter.drawText(rest, Qt::AlignVCenter | Qt::TextSingleLine,
                         fontMetrics().elidedText(words, Qt::ElideRight, rest.width()));
        rest.setLeft(rest.left() + fontMetrics().horizontalAdvance(words + " "));
    };
    if (is_flagged) write(stop.flag == Timeline::Flag::fault ? "●" : "○", flag_colour(stop.flag));
    write(qt(stop.verb), colour_of(Tint::quiet));
    write(qt(stop.object),
          stop.kind == Timeline::Kind::other ? colour_of(Tint::quiet) : palette().color(QPalette::Text));
}

void TimelineView::paint_overview(QPainter& painter) const {
    const QRect strip = overview();
    const std::vector<Timeline::Stop>& stops = session_->timeline().stops;
    const auto span_of = [&](int64_t column, int columns) {
        const double step = (strip.width() - 3.0) / static_cast<double>(stops.size());
        return QRectF(strip.x() + static_cast<double>(column) * step, strip.y(), std::max(columns * step, 3.0),
                      strip.height());
    };
    painter.fillRect(strip, palette().color(QPalette::Base));
    painter.fillRect(span_of(horizontalScrollBar()->value(), visible_columns()), palette().color(QPalette::Highlight));
    for (int64_t column = 0; column < std::ssize(stops); ++column)
        if (stops[column].flag != Timeline::Flag::none)
            painter.fillRect(span_of(column, 1).adjusted(0, 2, 0, -2), flag_colour(stops[column].flag));
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(QRect(8, strip.y() - 4, caption_width() - 8, strip.height() + 6), Qt::AlignVCenter,
                     QString("all %1").arg(stops.size()));
}

void TimelineView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), palette().color(QPalette::Window));
    if (!session_->has_process()) return;
    const Timeline& timeline = session_->timeline();
    if (!overview().isEmpty()) paint_overview(painter);
    painter.setClipRect(0, 0, width(), most_visible_lanes * lane_height());
    for (int lane = -verticalScrollBar()->value(); const std::string& name : timeline.lanes) {
        const QRect row(8, lane++ * lane_height(), width(), lane_height());
        painter.fillRect(caption_width(), row.center().y(), width(), 1, colour_of(Tint::line));
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(row, Qt::AlignVCenter, qt(name));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    const int first = horizontalScrollBar()->value();
    for (int column = first; column <= first + visible_columns() && column < std::ssize(timeline.stops); ++column)
        paint_stop(painter, column);
}

std::optional<int> TimelineView::command_at(QPoint point) const {
    if (!session_->has_process() || point.x() < caption_width()) return {};
    const std::vector<Timeline::Stop>& stops = session_->timeline().stops;
    const int64_t x = point.x() - caption_width();
    const int64_t column = overview().contains(point) ? x * std::ssize(stops) / overview().width()
                                                      : horizontalScrollBar()->value() + x / column_width_;
    return column < std::ssize(stops) ? std::optional(stops[column].command) : std::nullopt;
}

void TimelineView::mousePressEvent(QMouseEvent* event) {
    if (const auto command = command_at(event->pos())) session_->select_command(*command);
}

bool TimelineView::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto command = command_at(help->pos());
    QToolTip::showText(help->globalPos(),
                       command ? plain_tip(session_->timeline().sentence(session_->recording(), *command)) : "");
    return true;
}

void TimelineView::keyPressEvent(QKeyEvent* event) {
    const int columns = event->key() == Qt::Key_Left ? -1 : event->key() == Qt::Key_Right ? 1 : 0;
    if (columns == 0 || !session_->has_process()) return QAbstractScrollArea::keyPressEvent(event);
    session_->select_command(session_->timeline().moved(session_->focus().command, columns));
}

void TimelineView::wheelEvent(QWheelEvent* event) {
    QCoreApplication::sendEvent(horizontalScrollBar(), event);
}

}  // namespace passlens
