#include "shell/filmstrip.hpp"

#include <QScrollBar>
#include <QStyledItemDelegate>

#include "shell/frames_model.hpp"
#include "widgets/fields.hpp"

namespace passlens {
namespace {

constexpr int cell_margin = 10;
constexpr int play_milliseconds = 4000;

class FrameDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return FramesModel::icon_size + QSize(cell_margin, option.fontMetrics.height() + cell_margin);
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        option->decorationPosition = QStyleOptionViewItem::Top;
        option->displayAlignment = Qt::AlignCenter;
        // A selected thumbnail would be tinted.
        option->icon.addPixmap(qvariant_cast<QPixmap>(index.data(Qt::DecorationRole)), QIcon::Selected);
    }
};

}  // namespace

Filmstrip::Filmstrip(Session& session)
    : session_(&session),
      list_(named(new QListView, "filmstrip")),
      slider_(named(new QSlider(Qt::Horizontal), "frame")),
      play_(named(new QToolButton, "play")) {
    list_->setModel(new FramesModel(session, this));
    list_->setItemDelegate(new FrameDelegate(this));
    list_->setFlow(QListView::LeftToRight);
    list_->setUniformItemSizes(true);
    list_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);

    list_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setFixedHeight(FramesModel::icon_size.height() + fontMetrics().height() + cell_margin + 4 +
                          style()->pixelMetric(QStyle::PM_ScrollBarExtent));
    slider_->setPageStep(1);
    play_->setMinimumWidth(fontMetrics().horizontalAdvance("▶ Pause") + 20);
    set_playing(false);

    slider_->setFixedWidth(play_->minimumWidth() + 20);
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(4, 4, 4, 0);
    layout->addWidget(play_, 0, 0, Qt::AlignBottom | Qt::AlignHCenter);
    layout->addWidget(slider_, 1, 0, Qt::AlignTop);
    layout->addWidget(list_, 0, 1, 2, 1);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);

    connect(list_->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& current) {
        if (current.isValid()) session_->show_frame(current.row());
    });
    connect(slider_, &QSlider::valueChanged, this, [this](int index) { session_->show_frame(index); });
    connect(play_, &QToolButton::clicked, this, &Filmstrip::toggle_playing);
    connect(&timer_, &QTimer::timeout, this, &Filmstrip::advance);
    connect(session_, &Session::frame_changed, this, &Filmstrip::follow_frame);
    connect(list_->horizontalScrollBar(), &QScrollBar::valueChanged, this, &Filmstrip::ask_for_thumbnails);
    connect(list_->horizontalScrollBar(), &QScrollBar::rangeChanged, this, &Filmstrip::ask_for_thumbnails);
}

cv::Range Filmstrip::visible_frames() const {
    const int cell = FramesModel::icon_size.width() + cell_margin;
    const int left = list_->horizontalScrollBar()->value();
    return {left / cell, std::min((left + list_->viewport()->width()) / cell, session_->last_frame()) + 1};
}

void Filmstrip::ask_for_thumbnails() {
    const cv::Range frames = visible_frames();
    session_->want_thumbnails(frames.start, frames.end - 1);
}

bool Filmstrip::is_complete() const {
    return !session_->outcome().awaits_thumbnails(visible_frames());
}

void Filmstrip::follow_frame() {
    const QSignalBlocker quiet(slider_);
    slider_->setMaximum(session_->last_frame());
    slider_->setValue(session_->frame());
    const QModelIndex current = list_->model()->index(session_->frame(), 0);
    list_->setCurrentIndex(current);
    list_->scrollTo(current);
    ask_for_thumbnails();
}

void Filmstrip::set_playing(bool playing) {
    play_->setText(playing ? "‖ Pause" : "▶ Play");
    if (playing)
        timer_.start(std::clamp(play_milliseconds / (session_->last_frame() + 1), 16, 500));
    else
        timer_.stop();
}

void Filmstrip::toggle_playing() {
    if (!timer_.isActive() && session_->frame() == session_->last_frame()) session_->show_frame(0);
    set_playing(!timer_.isActive());
}

/// Waits for each frame's verdict, so that all panes move together.
void Filmstrip::advance() {
    if (!session_->is_settled()) return;
    session_->show_frame(session_->frame() + 1);
    if (session_->frame() == session_->last_frame()) set_playing(false);
}

}  // namespace passlens
