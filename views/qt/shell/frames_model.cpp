#include "shell/frames_model.hpp"

#include "editing/stage_words.hpp"
#include "tune/controls.hpp"
#include "widgets/qt_text.hpp"
#include "widgets/theme.hpp"

namespace passlens {
namespace {

constexpr size_t max_icons = 1024;

}  // namespace

FramesModel::FramesModel(Session& session, QObject* parent) : QAbstractListModel(parent), session_(&session) {
    connect(session_, &Session::frame_changed, this, &FramesModel::follow_chain);
    connect(session_, &Session::results_changed, this, &FramesModel::follow_results);
    connect(session_, &Session::results_withdrawn, this, &FramesModel::forget_icons);
}

void FramesModel::follow_chain() {
    const int passes = session_->last_frame() - (session_->outcome().ends_in_read_back ? 1 : 0);
    std::vector<Run> runs;
    if (session_->project().kernel)
        runs.push_back({"Pass", passes});
    else
        for (const Stage& stage : session_->project().stages)
            runs.push_back({qt(short_name(stage)), stage.active_passes()});
    if (rows_ == session_->last_frame() + 1 && runs == runs_) return;
    beginResetModel();
    runs_ = std::move(runs);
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
            const bool is_float = thumbnail.depth() == CV_32F;
            icon = {thumbnail,
                    thumbnail_pixmap(is_float ? session_->document().output(thumbnail).pixels : thumbnail, icon_size)};
            changed = true;
        }
    const auto first = results.comparison ? results.comparison->verdict.first_differing_pass : std::nullopt;
    if (std::exchange(first_differing_, first) != first) Q_EMIT layoutChanged();  // Its chip is wider.
    if (changed && rows_ > 0) Q_EMIT dataChanged(index(0), index(rows_ - 1));
}

std::pair<const FramesModel::Run*, int> FramesModel::place_of(int frame) const {
    for (const Run& run : runs_) {
        if (frame > 0 && frame <= run.passes) return {&run, frame};
        frame -= run.passes;
    }
    return {};
}

QString FramesModel::label_of(int frame) const {
    const auto [run, pass] = place_of(frame);
    if (!run) return frame == 0 ? "Input" : "Result";
    const QString words = pass > 1 ? QString::number(pass) : run->passes > 1 ? run->name + " 1" : run->name;
    return first_differing_ == frame ? "✗ " + words : words;
}

QVariant FramesModel::data(const QModelIndex& index, int role) const {
    const int frame = index.row();
    const auto [run, pass] = place_of(frame);
    switch (role) {
    case Qt::DisplayRole:
        return label_of(frame);
    case Qt::ForegroundRole:
        return first_differing_ == frame ? verdict_colour(Agreement::differs) : QVariant();
    case Qt::DecorationRole:
        return icons_.contains(frame) ? icons_.at(frame).pixmap : QPixmap();
    case Qt::ToolTipRole:
        if (!run) return frame == 0 ? "The image before any pass" : "What the host reads back";
        return (session_->project().kernel ? "Pass" : run->name + ", pass") +
               QString(" %1 of %2").arg(pass).arg(run->passes) +
               (first_differing_ == frame ? ": the first that differs from the reference" : "");
    case starts_stage_role:
        return frame > 0 && pass <= 1;
    default:
        return {};
    }
}

}  // namespace passlens
