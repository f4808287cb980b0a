#include "learn/progress_track.hpp"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include "widgets/design.hpp"
#include "widgets/qt_text.hpp"

namespace passlens {

ProgressTrack::ProgressTrack(std::function<void(Classroom::Position)> on_choice) : on_choice_(std::move(on_choice)) {
    setFixedHeight(on_choice_ ? space::wide : space::usual);
    if (on_choice_) setCursor(Qt::PointingHandCursor);
}

void ProgressTrack::show_lesson(const Course& course, size_t lesson, const Progress& progress,
                                std::optional<Classroom::Position> current) {
    segments_.clear();
    for (const Classroom::Position& at : questions_of(course, lesson)) {
        const std::string& title = course.lessons[lesson].steps[at.step].versions[at.version].title;
        segments_.push_back(
            {at, plain_tip((at.version > 0 ? "Try: " : "") + title), progress.has(course, at), at == current});
    }
    update();
}

QRectF ProgressTrack::box_of(size_t index) const {
    const auto count = static_cast<double>(segments_.size());
    const double gap = std::min(2.0, width() / count / 8);
    const double step_gap = 3 * gap;
    const double pitch = (width() + gap - step_gap * static_cast<double>(segments_.back().position.step)) / count;
    return {pitch * static_cast<double>(index) + step_gap * static_cast<double>(segments_[index].position.step), 0,
            pitch - gap, 1.0 * height()};
}

const ProgressTrack::Segment* ProgressTrack::segment_at(QPointF point) const {
    for (size_t index = 0; index < segments_.size(); ++index)
        if (box_of(index).contains(point)) return &segments_[index];
    return nullptr;
}

bool ProgressTrack::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const Segment* segment = segment_at(help->pos());
    QToolTip::showText(help->globalPos(), segment ? segment->tip : QString(), this);
    return true;
}

void ProgressTrack::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QColor accent = palette().color(QPalette::Highlight);
    for (size_t index = 0; index < segments_.size(); ++index) {
        const Segment& segment = segments_[index];
        const double inset = (height() - (segment.is_current ? 10 : 6)) / 2.0;
        painter.setPen(segment.is_current ? QPen(palette().color(QPalette::Text), 1.5) : Qt::NoPen);
        painter.setBrush(segment.is_answered ? accent : colour_of(Tint::line));
        const double edge = segment.is_current ? 1 : 0;
        painter.drawRoundedRect(box_of(index).adjusted(edge, inset, -edge, -inset), 3, 3);
    }
}

void ProgressTrack::mouseReleaseEvent(QMouseEvent* event) {
    const Segment* segment = segment_at(event->position());
    if (segment && on_choice_ && event->button() == Qt::LeftButton) return on_choice_(segment->position);
    event->ignore();
}

}  // namespace passlens
