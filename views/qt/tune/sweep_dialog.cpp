#include "tune/sweep_dialog.hpp"

#include <QShortcut>

#include "editing/variants.hpp"
#include "video/video.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"
#include "widgets/qt_image.hpp"

namespace passlens {
namespace {

/// So that typing a range, or dragging a slider, does not start a grid at every step.
constexpr int sweep_pause_milliseconds = 60;

enum class SweepZoom { as_window, whole, actual, twice };

}  // namespace

SweepDialog::SweepDialog(Session& session, CanvasWidget& canvas)
    : QDialog(canvas.window()),
      session_(&session),
      canvas_(&canvas),
      hint_(named(plain_label(), "sweep hint")),
      sheet_(new QWidget),
      work_([this](const std::string& message) {
          tiles_[making_]->show_error(qt(message));
          make_tile(making_ + 1);
      }) {
    setObjectName("sweep");
    setWindowTitle("Sweep");
    keep_ = button("Keep as a variant",
                   [this] { session_->edit([](Document& document) { keep_variant(document.project); }); });
    keep_->setToolTip("Keep the filter as it is now, to come back to with a click");
    QPushButton* done = button("Done", [this] { hide(); });
    done->setToolTip("Close the sweep. The filter stays as you chose it.");
    done->setProperty("primary", true);
    // Enter belongs to the number that is being typed.
    for (QPushButton* each : {keep_, done}) each->setAutoDefault(false);
    set_tint(hint_, Tint::quiet);
    sheet_->setMinimumSize(320, 240);

    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(space::margin);
    layout->addLayout(make_controls());
    layout->addWidget(sheet_, 1);
    QHBoxLayout* foot = row_of({hint_, keep_, done});
    foot->setSpacing(space::usual);
    layout->addLayout(foot);
    resize(canvas.window()->size() * 0.88);

    // The main window's keys do not reach a dialog.
    new QShortcut(QKeySequence::Undo, this, this, [this] { session_->undo(); });
    new QShortcut(QKeySequence::Redo, this, this, [this] { session_->redo(); });
    soon_.setSingleShot(true);
    soon_.setInterval(sweep_pause_milliseconds);
    connect(&soon_, &QTimer::timeout, this, &SweepDialog::refresh);
    connect(session_, &Session::document_changed, this, &SweepDialog::refresh_soon);
    connect(canvas_, &QOpenGLWidget::frameSwapped, this, &SweepDialog::follow_camera);
}

QLayout* SweepDialog::make_controls() {
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(space::usual);
    grid->setVerticalSpacing(space::tight);
    for (int row = 0; auto& axis : axes_) axis.emplace(*session_, *grid, row++, [this] { refresh_soon(); });
    zoom_ = named(new QComboBox, "sweep zoom");
    zoom_->addItems({"As in the window", "Whole picture", "100%", "200%"});
    zoom_->setToolTip("Sharpening and other fine changes show best at 100%");
    connect(zoom_, &QComboBox::activated, this, &SweepDialog::refresh_soon);
    const int gap = grid->columnCount();
    grid->setColumnStretch(gap, 1);
    grid->addWidget(plain_label("Zoom"), 0, gap + 1);
    grid->addWidget(zoom_, 0, gap + 2);
    return grid;
}

void SweepDialog::showEvent(QShowEvent* /*event*/) {
    follow_camera();
    soon_.start();
}

void SweepDialog::hideEvent(QHideEvent* /*event*/) {
    soon_.stop();
    order_ = {};
    work_.ask([this](const Control&) {
        maker_.rest();
        return [] {};
    });
}

void SweepDialog::resizeEvent(QResizeEvent* /*event*/) {
    refresh_soon();
}

void SweepDialog::refresh_soon() {
    if (isVisible()) soon_.start();
}

void SweepDialog::follow_camera() {
    const cv::Rect pixels = canvas_->board().camera().visible_pixels();
    if (std::exchange(camera_pixels_, pixels) == pixels) return;
    centre_ = cv::Point2d(pixels.tl() + pixels.br()) / 2;
    refresh_soon();
}

void SweepDialog::pan(QPoint way) {
    const cv::Rect& part = order_.part;
    centre_ = cv::Point2d(part.tl() + part.br()) / 2 - cv::Point2d(way.x(), way.y()) / order_.zoom;
    order_.part = {};  // The dragged tile must be drawn afresh, even if the picture cannot move.
    refresh();
}

void SweepDialog::refresh() {
    const Document& document = session_->document();
    const Project& project = document.project;
    if (!document.picture || project.kernel || session_->is_withheld()) return hide();
    const std::vector<Knob> knobs = knobs_of(project.stages);
    std::vector<SweepAxis> axes;
    for (auto& row : axes_) {
        row->offer(knobs);
        if (const auto axis = row->axis(); axis && (axes.empty() || axes[0].knob != axis->knob)) axes.push_back(*axis);
    }
    Order order{document, session_->device(),
                axes.empty() ? std::vector<SweepCell>() : sweep_cells(project.stages, axes)};
    order.document.project.stages.clear();
    order.document.project.variants.clear();
    // A video moves on faster than a grid is made.
    if (order_.document.picture && project.image == order_.document.project.image && is_video(project.image))
        order.document.picture = order_.document.picture;

    const int count = static_cast<int>(order.cells.size());
    lay_out_tiles(count, axes.size() == 2 ? static_cast<int>(axes[0].values().size()) : cvCeil(std::sqrt(count)));
    for (int index = 0; index < count; ++index) {
        tiles_[index]->setText(qt(order.cells[index].label));
        tiles_[index]->set_present(order.cells[index].stages == project.stages);
    }
    keep_->setEnabled(!present_variant(project));
    if (count > 0) frame_part(order);
    hint_->setText(count == 0 ? "There is nothing to vary. Add a stage first."
                   : order.zoom * devicePixelRatioF() < 0.5
                       ? "Click a result to use it. To judge sharpness, set the zoom to 100%."
                       : "Click a result to use it. Drag one to see another part of the picture.");
    if (order == order_) return;
    order_ = std::move(order);
    for (SweepTile* tile : tiles_) tile->outdate();
    make_tile(0);
}

void SweepDialog::lay_out_tiles(int count, int columns) {
    if (count != std::ssize(tiles_) || columns != columns_) {
        order_.cells.clear();
        columns_ = columns;
        qDeleteAll(std::exchange(tiles_, {}));
        delete sheet_->layout();
        auto* grid = new QGridLayout(sheet_);
        grid->setContentsMargins({});
        grid->setSpacing(space::tight);
        for (int index = 0; index < count; ++index) {
            auto* tile = tiles_.emplace_back(new SweepTile([this](QPoint way) { pan(way); }));
            tile->setObjectName(QString("sweep tile %1").arg(index));
            tile->setToolTip("Use these values");
            connect(tile, &QAbstractButton::clicked, this, [this, index] { apply(index); });
            grid->addWidget(tile, index / columns, index % columns);
            tile->show();
        }
    }
    layout()->activate();
    if (sheet_->layout()) sheet_->layout()->activate();
}

void SweepDialog::frame_part(Order& order) {
    const cv::Size image = order.document.picture->pixels.size();
    const QSizeF room = tiles_[0]->room();
    const double whole = std::min(room.width() / image.width, room.height() / image.height);
    const double actual = 1 / devicePixelRatioF();
    switch (static_cast<SweepZoom>(zoom_->currentIndex())) {
    case SweepZoom::as_window:
        order.zoom = canvas_->board().camera().zoom();
        break;
    case SweepZoom::whole:
        order.zoom = whole;
        break;
    case SweepZoom::actual:
        order.zoom = actual;
        break;
    case SweepZoom::twice:
        order.zoom = 2 * actual;
    }
    const cv::Size size(std::min(cvCeil(room.width() / order.zoom), image.width),
                        std::min(cvCeil(room.height() / order.zoom), image.height));
    order.part = {{std::clamp(cvRound(centre_.x - size.width / 2.0), 0, image.width - size.width),
                   std::clamp(cvRound(centre_.y - size.height / 2.0), 0, image.height - size.height)},
                  size};
}

/// One after another, so that the first shows at once and a new order need not wait.
void SweepDialog::make_tile(size_t index) {
    making_ = index;
    if (index >= order_.cells.size()) return work_.cancel();
    Document document = order_.document;
    document.project.stages = order_.cells[index].stages;
    work_.ask([this, index, document, error = order_.cells[index].error, device = order_.device, part = order_.part,
               zoom = order_.zoom, ratio = devicePixelRatioF()](const Control& control) -> PanelWork::Answer {
        if (!error.empty()) throw InputError("{}", error);
        const QImage picture = to_qimage(maker_.make(document, device, part, zoom * ratio, control));
        const QSizeF size = zoom * ratio < 1 ? QSizeF(picture.size()) / ratio : QSizeF(picture.size()) * zoom;
        return [this, index, picture, size] {
            tiles_[index]->show_picture(picture, size);
            make_tile(index + 1);
        };
    });
}

void SweepDialog::apply(size_t index) {
    if (index >= order_.cells.size() || !order_.cells[index].error.empty()) return;
    session_->edit([&](Document& document) { document.project.stages = order_.cells[index].stages; });
}

}  // namespace passlens
