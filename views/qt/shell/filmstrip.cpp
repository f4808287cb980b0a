#include "shell/filmstrip.hpp"

#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include "shell/frames_model.hpp"
#include "tune/controls.hpp"
#include "widgets/control_painter.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {
namespace {

constexpr int full_strip_height = 84;
constexpr int compact_strip_height = 32;
constexpr int cell_width = FramesModel::icon_size.width() + space::margin;
/// Of more frames, all chips are as wide as a thumbnail, which saves measuring each.
constexpr int most_measured_chips = 200;
constexpr int play_milliseconds = 4000;

class FrameDelegate : public QStyledItemDelegate {
public:
    FrameDelegate(const bool& is_compact, QObject* parent) : QStyledItemDelegate(parent), is_compact_(&is_compact) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        if (!*is_compact_) return {cell_width, full_strip_height};
        const int text = option.fontMetrics.horizontalAdvance(index.data().toString());
        return {index.model()->rowCount() > most_measured_chips ? cell_width : text + space::wide + space::tight,
                compact_strip_height};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const bool is_shown = option.state.testFlag(QStyle::State_Selected);
        const int inset = *is_compact_ ? (compact_strip_height - chip_height) / 2 : space::tight;
        QRect box = option.rect.adjusted(3, inset, -2, -inset);
        painter->save();
        if (*is_compact_) {
            paint_chip(*painter, option, box, is_shown);
        } else {
            paint_cell(*painter, option, index, box);
            box.setTop(box.top() + space::tight + FramesModel::icon_size.height());
        }
        if (const QVariant colour = index.data(Qt::ForegroundRole); colour.isValid())
            painter->setPen(colour.value<QColor>());
        painter->drawText(box, Qt::AlignCenter,
                          option.fontMetrics.elidedText(index.data().toString(), Qt::ElideMiddle, box.width()));
        painter->restore();
    }

private:
    static void paint_cell(QPainter& painter, const QStyleOptionViewItem& option, const QModelIndex& index,
                           const QRect& box) {
        const bool is_shown = option.state.testFlag(QStyle::State_Selected);
        if (index.data(FramesModel::starts_stage_role).toBool())
            painter.fillRect(option.rect.left(), box.top() + space::tight, 1, box.height() - space::usual,
                             blend(colour_of(Tint::line), colour_of(Tint::quiet), 0.4));
        if (is_shown || option.state.testFlag(QStyle::State_MouseOver))
            ControlPainter(painter, option)
                .rounded(box, space::corner, is_shown ? accent_wash(option.palette) : colour_of(Tint::card),
                         is_shown ? option.palette.color(QPalette::Link) : colour_of(Tint::line));
        painter.drawPixmap(box.left() + (box.width() - FramesModel::icon_size.width()) / 2, box.top() + space::tight,
                           qvariant_cast<QPixmap>(index.data(Qt::DecorationRole)));
        painter.setPen(is_shown ? option.palette.color(QPalette::Text) : colour_of(Tint::quiet));
    }

    const bool* is_compact_;
};

}  // namespace

Filmstrip::Filmstrip(Session& session)
    : session_(&session),
      list_(named(new QListView, "filmstrip")),
      slider_(named(new QSlider(Qt::Horizontal), "frame")),
      play_(small_button("play", "", "Play the passes one after another, or pause (Space)",
                         [this] { toggle_playing(); })),
      transport_(new QBoxLayout(QBoxLayout::TopToBottom)) {
    list_->setModel(new FramesModel(session, this));
    list_->setItemDelegate(new FrameDelegate(is_compact_, this));
    list_->setFlow(QListView::LeftToRight);
    list_->setFont(font_of(Type::caption));
    list_->setFrameShape(QFrame::NoFrame);
    list_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    // The slider and the wheel move through it.
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->viewport()->setAutoFillBackground(false);
    list_->viewport()->setAttribute(Qt::WA_Hover);
    slider_->setPageStep(1);
    slider_->setFixedWidth(64);
    slider_->setToolTip("Move through the passes ([ and ])");
    play_->setIconSize({22, 22});
    set_playing(false);

    transport_->setSpacing(space::tight);
    transport_->addStretch();
    transport_->addWidget(play_, 0, Qt::AlignCenter);
    transport_->addWidget(slider_, 0, Qt::AlignCenter);
    transport_->addStretch();
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(space::usual, 0, 0, 0);
    layout->setSpacing(space::usual);
    layout->addLayout(transport_);
    layout->addWidget(list_, 1);
    setFixedHeight(full_strip_height);

    connect(list_->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& current) {
        if (current.isValid()) session_->show_frame(current.row());
    });
    connect(slider_, &QSlider::valueChanged, this, [this](int index) { session_->show_frame(index); });
    connect(&timer_, &QTimer::timeout, this, &Filmstrip::advance);
    connect(session_, &Session::frame_changed, this, &Filmstrip::follow_frame);
    connect(list_->horizontalScrollBar(), &QScrollBar::valueChanged, this, &Filmstrip::ask_for_thumbnails);
    connect(list_->horizontalScrollBar(), &QScrollBar::rangeChanged, this, &Filmstrip::ask_for_thumbnails);
}

cv::Range Filmstrip::visible_frames() const {
    if (is_compact_) return {0, 0};
    const int left = list_->horizontalScrollBar()->value();
    return {left / cell_width, std::min((left + list_->viewport()->width()) / cell_width, session_->last_frame()) + 1};
}

void Filmstrip::ask_for_thumbnails() {
    const cv::Range frames = visible_frames();
    session_->want_thumbnails(frames.start, frames.end - 1);
}

bool Filmstrip::is_complete() const {
    return !session_->outcome().awaits_thumbnails(visible_frames());
}

void Filmstrip::choose_form() {
    const bool is_compact = session_->project().kernel || session_->is_posed();
    list_->setUniformItemSizes(!is_compact || session_->last_frame() >= most_measured_chips);
    if (std::exchange(is_compact_, is_compact) == is_compact) return;
    transport_->setDirection(is_compact ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    setFixedHeight(is_compact ? compact_strip_height : full_strip_height);
    list_->doItemsLayout();
}

void Filmstrip::follow_frame() {
    choose_form();
    const QSignalBlocker quiet(slider_);
    slider_->setMaximum(session_->last_frame());
    slider_->setValue(session_->frame());
    const QModelIndex current = list_->model()->index(session_->frame(), 0);
    list_->setCurrentIndex(current);
    list_->scrollTo(current);
    ask_for_thumbnails();
}

void Filmstrip::set_playing(bool playing) {
    play_->setText(playing ? "Pause" : "Play");
    play_->setIcon(icon_of(playing ? "pause" : "play_arrow"));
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
