#pragma once

#include <QWidget>

#include "lessons/progress.hpp"

namespace passlens {

/// A segment for each question of a lesson, filled once it is answered. Those of one step stand together.
class ProgressTrack : public QWidget {
public:
    /// Without `on_choice` it only shows.
    explicit ProgressTrack(std::function<void(Classroom::Position)> on_choice = {});

    void show_lesson(const Course& course, size_t lesson, const Progress& progress,
                     std::optional<Classroom::Position> current = {});

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    struct Segment {
        Classroom::Position position;
        QString tip;
        bool is_answered, is_current;
    };

    QRectF box_of(size_t index) const;
    const Segment* segment_at(QPointF point) const;

    std::function<void(Classroom::Position)> on_choice_;
    std::vector<Segment> segments_;
};

}  // namespace passlens
