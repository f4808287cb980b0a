#include "shell/frames_model.hpp"

#include <QPainter>

#include "widgets/qt_image.hpp"
#include "widgets/qt_text.hpp"
#include "widgets/theme.hpp"

namespace passlens {
namespace {

constexpr size_t max_icons = 1024;

QPixmap icon_of(const cv::Mat& thumbnail) {
    // Drawn at twice the size, to be sharp on any screen.
    QPixmap pixmap(FramesModel::icon_size * 2);
    pixmap.fill(Qt::transparent);
    if (!thumbnail.empty()) {
        const QImage image = to_qimage(thumbnail).scaled(pixmap.size(), Qt::KeepAspectRatio, Qt::SmoothTransformation);
        QPainter(&pixmap).drawImage((pixmap.width() - image.width()) / 2, (pixmap.height() - image.height()) / 2,
                                    image);
    }
    pixmap.setDevicePixelRatio(2);
    return pixmap;
}

}  // namespace

FramesModel::FramesModel(Session& session, QObject* parent) : QAbstractListModel(parent), session_(&session) {
    connect(session_, &Session::frame_changed, this, &FramesModel::follow_chain);
    connect(session_, &Session::results_changed, this, &FramesModel::follow_results);
    connect(session_, &Session::results_withdrawn, this, &FramesModel::forget_icons);
}

void FramesModel::follow_chain() {
    if (rows_ == session_->last_frame() + 1) return;
    beginResetModel();
    rows_ = session_->last_frame() + 1;
    endResetModel();
}

void FramesModel::forget_icons() {
    icons_.clear();
    if (rows_ > 0) Q_EMIT dataChanged(index(0), index(rows_ - 1));
}

void FramesModel::follow_results() {
    const Snapshot& results = session_->results();
    bool changed = icons_.size() > max_icons;
    if (changed) icons_.clear();
    for (const auto& [frame, thumbnail] : results.thumbnails)
        if (Icon& icon = icons_[frame]; icon.source.data != thumbnail.data) {
            icon = {thumbnail,
                    icon_of(thumbnail.depth() == CV_32F ? session_->document().output(thumbnail).pixels : thumbnail)};
            changed = true;
        }
    const auto first = results.comparison ? results.comparison->verdict.first_differing_pass : std::nullopt;
    changed = std::exchange(first_differing_, first) != first || changed;
    if (changed && rows_ > 0) Q_EMIT dataChanged(index(0), index(rows_ - 1));
}

QVariant FramesModel::data(const QModelIndex& index, int role) const {
    const Outcome& outcome = session_->outcome();
    const int frame = index.row();
    const bool first_to_differ = first_differing_ == frame;
    if (role == Qt::DisplayRole && outcome.ends_in_read_back && frame == rows_ - 1) return "result";
    if (role == Qt::DisplayRole)
        return frame == 0 ? "input" : QString(first_to_differ ? "✗ pass %1" : "pass %1").arg(frame);
    if (role == Qt::ForegroundRole && first_to_differ) return verdict_colour(Agreement::differs);
    if (role == Qt::DecorationRole) return icons_.contains(frame) ? icons_.at(frame).pixmap : icon_of(cv::Mat());
    if (role == Qt::ToolTipRole && outcome.chain && frame > 0 && frame <= outcome.chain->last_frame()) {
        const Chain::Span& span = outcome.chain->span_making(frame);
        return QString("Stage %1, pass %2 of %3")
            .arg(span.stage + 1)
            .arg(frame - span.first)
            .arg(span.last - span.first);
    }
    return {};
}

}  // namespace passlens
