#include "qt/canvas_widget.hpp"

#include <QMouseEvent>
#include <QPainter>

#include "canvas/pixel_values.hpp"
#include "qt/qt_text.hpp"

namespace passlens {
namespace {

constexpr double zoom_per_notch = 1.25;
constexpr double min_cursor_zoom = 6;

QRectF rect_of(const cv::Rect2d& rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

cv::Point2d point_of(QPointF point) {
    return {point.x(), point.y()};
}

}  // namespace

CanvasWidget::CanvasWidget(Session& session) : session_(&session) {
    setObjectName("canvas");
    setAccessibleName("Pictures");
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(240, 140);
    connect(session_, &Session::results_changed, this, &CanvasWidget::refresh);
    refresh();
}

CanvasWidget::~CanvasWidget() {
    makeCurrent();
    canvas_.reset();
    doneCurrent();
}

void CanvasWidget::set_panes(std::vector<PaneKind> kinds) {
    kinds_ = std::move(kinds);
    refresh();
}

void CanvasWidget::refresh() {
    const Snapshot& results = session_->results();
    if (results.comparison) last_reference_ = results.comparison->reference;
    if (!results.input.empty()) image_size_ = results.input.size();
    panes_.clear();
    for (const PaneKind kind : kinds_) panes_.push_back(pane_of(kind, results, last_reference_));
    lay_out();
    point_at(pointed_);
}

int CanvasWidget::title_height() const {
    return 2 * fontMetrics().height() + 10;
}

void CanvasWidget::lay_out() {
    areas_ = lay_out_panes(static_cast<int>(panes_.size()), cv::Size2d(width(), height()), image_size_, title_height());
    camera_.set_sizes(image_size_, areas_[0].size(), devicePixelRatioF());
}

void CanvasWidget::fit() {
    camera_.fit();
    update();
}

void CanvasWidget::zoom_by(double factor) {
    camera_.zoom_at(camera_.zoom() * factor, (areas_[0].tl() + areas_[0].br()) / 2, areas_[0]);
    update();
}

void CanvasWidget::zoom_to_actual_size() {
    zoom_by(1 / (camera_.zoom() * devicePixelRatioF()));
}

QPointF CanvasWidget::position_of(cv::Point2d image_position, size_t pane) const {
    const cv::Point2d position = camera_.to_screen(image_position, areas_.at(pane));
    return {position.x, position.y};
}

void CanvasWidget::initializeGL() {
    canvas_.emplace();
}

void CanvasWidget::resizeGL(int /*width*/, int /*height*/) {
    lay_out();
}

void CanvasWidget::paintGL() {
    const QColor background = palette().color(QPalette::Dark);
    QPainter painter(this);
    painter.beginNativePainting();
    try {
        canvas_->draw(panes_, areas_, camera_,
                      {cv::Size2d(width(), height()),
                       devicePixelRatioF(),
                       {background.redF(), background.greenF(), background.blueF()}});
    } catch (const Error& error) {
        Q_EMIT session_->problem(qt(error.what()));
    }
    painter.endNativePainting();
    for (size_t index = 0; index < panes_.size(); ++index) {
        paint_title(painter, panes_[index], areas_[index]);
        paint_marks(painter, panes_[index], areas_[index]);
    }
}

void CanvasWidget::paint_title(QPainter& painter, const Pane& pane, const cv::Rect2d& area) const {
    const QRectF strip(area.x, area.y - title_height(), area.width, title_height());
    painter.fillRect(strip, palette().color(QPalette::Window));
    const QRectF text = strip.adjusted(8, 4, -8, -5);
    QFont bold = font();
    bold.setBold(true);
    const auto write = [&](const QFont& face, QPalette::ColorRole role, Qt::Alignment place, const std::string& words) {
        painter.setFont(face);
        painter.setPen(palette().color(role));
        painter.drawText(text, place, QFontMetricsF(face).elidedText(qt(words), Qt::ElideRight, text.width()));
    };
    write(bold, QPalette::WindowText, Qt::AlignTop, pane.title);
    write(font(), QPalette::PlaceholderText, Qt::AlignBottom, pane.source);
}

void CanvasWidget::paint_marks(QPainter& painter, const Pane& pane, const cv::Rect2d& area) const {
    painter.save();
    painter.setClipRect(rect_of(area));
    if (std::max(image_size_.width, image_size_.height) > canvas_->largest_side())
        painter.drawText(rect_of(area), Qt::AlignCenter | Qt::TextWordWrap,
                         QString("OpenGL shows up to %1 pixels a side here. The verdict and saving still work.")
                             .arg(canvas_->largest_side()));
    QFont small = font();
    small.setPointSizeF(font().pointSizeF() * 0.85);
    painter.setFont(small);
    const QFontMetricsF metrics(small);
    for (const PixelLabel& label :
         pixel_labels(pane, area, camera_, {metrics.horizontalAdvance('0'), metrics.height()})) {
        painter.setPen(label.on_light ? Qt::black : Qt::white);
        painter.drawText(rect_of(label.box), Qt::AlignCenter, qt(label.text));
    }
    if (pointed_ && camera_.zoom() >= min_cursor_zoom) {
        painter.setPen(QPen(palette().color(QPalette::Highlight), 2));
        painter.drawRect(rect_of({camera_.to_screen(*pointed_, area), cv::Size2d(camera_.zoom(), camera_.zoom())}));
    }
    painter.restore();
}

const cv::Rect2d& CanvasWidget::area_at(QPointF position) const {
    const auto found =
        std::ranges::find_if(areas_, [&](const cv::Rect2d& area) { return area.contains(point_of(position)); });
    return found == areas_.end() ? areas_[0] : *found;
}

void CanvasWidget::point_at(std::optional<cv::Point> pixel) {
    pointed_ = pixel && cv::Rect({}, image_size_).contains(*pixel) ? pixel : std::nullopt;
    std::string text;
    if (pointed_) {
        const auto values = value_texts(pane_of(PaneKind::result, session_->results()), *pointed_);
        text = fmt::format("({}, {})  {}", pointed_->x, pointed_->y, fmt::join(values, " "));
    }
    Q_EMIT pointed_at(qt(text));
    update();
}

void CanvasWidget::wheelEvent(QWheelEvent* event) {
    const double factor = std::pow(zoom_per_notch, event->angleDelta().y() / 120.0);
    camera_.zoom_at(camera_.zoom() * factor, point_of(event->position()), area_at(event->position()));
    update();
}

void CanvasWidget::mousePressEvent(QMouseEvent* event) {
    last_mouse_ = event->position();
}

void CanvasWidget::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() & (Qt::LeftButton | Qt::MiddleButton)) camera_.pan(point_of(event->position() - last_mouse_));
    last_mouse_ = event->position();
    const cv::Rect2d& area = area_at(last_mouse_);
    const cv::Point2d at = camera_.to_image(point_of(last_mouse_), area);
    point_at(area.contains(point_of(last_mouse_)) ? std::optional(cv::Point(cvFloor(at.x), cvFloor(at.y)))
                                                  : std::nullopt);
}

void CanvasWidget::leaveEvent(QEvent* /*event*/) {
    point_at(std::nullopt);
}

}  // namespace passlens
