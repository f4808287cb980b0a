#include "tune/mask_model.hpp"

#include <QFont>

#include "widgets/fields.hpp"
#include "widgets/qt_text.hpp"
#include "widgets/theme.hpp"

namespace passlens {

MaskModel::MaskModel(Session& session, QObject* parent) : QAbstractTableModel(parent), session_(&session) {
    connect(session_, &Session::document_changed, this, &MaskModel::follow_session);
}

void MaskModel::follow_session() {
    const Stage* stage = session_->stage();
    const Mask mask = !stage ? Mask{0, 0, {}} : second_ && stage->pair ? *stage->pair : stage->mask;
    const bool resized = mask.width != mask_.width || mask.height != mask_.height;
    if (resized) beginResetModel();
    mask_ = mask;
    anchor_ = stage ? stage->anchor.value_or(mask.centre()) : cv::Point();
    largest_ = stage ? cv::norm(mask.weights, cv::NORM_INF) : 0;
    if (resized)
        endResetModel();
    else if (stage)
        Q_EMIT dataChanged(index(0, 0), index(mask.height - 1, mask.width - 1));
}

Qt::ItemFlags MaskModel::flags(const QModelIndex& index) const {
    return QAbstractTableModel::flags(index) | Qt::ItemIsEditable;
}

QVariant MaskModel::data(const QModelIndex& index, int role) const {
    const double weight = mask_.at(index.column(), index.row());
    const bool is_anchor = anchor_ == cv::Point(index.column(), index.row());
    switch (role) {
    case Qt::DisplayRole:
        return qt(weight == std::rint(weight) ? fmt::format("{:.6g}", weight) : fmt::format("{:.3g}", weight));
    case Qt::EditRole:
        return qt(fmt::format("{}", weight));
    case Qt::ToolTipRole:
        return qt(fmt::format("({}, {}): {}{}", index.column(), index.row(), weight, is_anchor ? ", the anchor" : ""));
    case Qt::TextAlignmentRole:
        return Qt::AlignCenter;
    case Qt::BackgroundRole:
        return weight_colour(largest_ > 0 ? weight / largest_ : 0);
    case Qt::FontRole: {
        QFont font;  // Only what is set here overrides the grid's own.
        font.setBold(is_anchor);
        font.setUnderline(is_anchor);
        return font;
    }
    default:
        return {};
    }
}

bool MaskModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role != Qt::EditRole) return false;
    try {
        return set({index}, typed_number(value.toString()), fmt::format("weight {} {}", index.column(), index.row()));
    } catch (const InputError& error) {
        Q_EMIT session_->problem(qt(error.what()));
        return false;
    }
}

bool MaskModel::set(const QModelIndexList& cells, double weight, const std::string& gesture) {
    return session_->edit_stage(
        [&](Stage& stage) {
            for (const QModelIndex& cell : cells)
                set_weight(second_ && stage.pair ? *stage.pair : stage.mask, {cell.column(), cell.row()}, weight,
                           lock_);
        },
        gesture);
}

double MaskModel::step() const {
    const double fine = largest_ > 0 ? std::pow(10, std::floor(std::log10(largest_)) - 1) : 1;
    return mask_.is_integer() ? std::max(fine, 1.0) : fine;
}

void MaskModel::show_second(bool second) {
    second_ = second;
    follow_session();
}

}  // namespace passlens
