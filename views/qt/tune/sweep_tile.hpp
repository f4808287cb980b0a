#pragma once

#include <QAbstractButton>
#include <QImage>
#include <functional>

namespace passlens {

/// One result of a sweep over its label. A click chooses it, and a drag moves the picture.
class SweepTile : public QAbstractButton {
public:
    /// `on_drag` is told how far the mouse went, once it is let go.
    explicit SweepTile(std::function<void(QPoint)> on_drag);

    /// Where the picture goes.
    QSize room() const;
    /// `size` is how large it is drawn.
    void show_picture(QImage picture, QSizeF size);
    void show_error(const QString& message);
    /// Dims the picture until the next one comes.
    void outdate();
    void set_present(bool is_present);
    const QImage& picture() const { return picture_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    std::function<void(QPoint)> on_drag_;
    QImage picture_;
    QSizeF drawn_size_;
    QString error_;
    bool is_outdated_ = true, is_present_ = false;
    QPoint pressed_at_;
    QPoint shift_;  ///< By a drag, until the moved picture comes.
    bool is_dragged_ = false;
};

}  // namespace passlens
