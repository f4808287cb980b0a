#include "recordings/buffer_table.hpp"

#include "explain/overlay.hpp"
#include "widgets/qt_text.hpp"

namespace passlens {

bool BufferTable::show(const BufferPicture& picture, const BufferPicture& other) {
    if (picture.pixels.data == picture_.pixels.data) return false;
    // A reset would lose the place that the user has scrolled to.
    const bool is_reshaped = picture.pixels.size() != picture_.pixels.size();
    if (is_reshaped) beginResetModel();
    picture_ = picture;
    other_ = other;
    if (is_reshaped)
        endResetModel();
    else
        Q_EMIT dataChanged(index(0, 0), index(picture.pixels.rows - 1, picture.pixels.cols - 1));
    return true;
}

QVariant BufferTable::data(const QModelIndex& index, int role) const {
    const cv::Point pixel(index.column(), index.row());
    if (role == Qt::DisplayRole) return qt(picture_.text_at(pixel));
    if (role == Qt::TextAlignmentRole) return Qt::AlignCenter;
    if (role == Qt::BackgroundRole && picture_.unwritten.at<uint8_t>(pixel) != 0) {
        const auto& colour = first_style(mark_unwritten)->colour;
        return QColor(colour[0], colour[1], colour[2], 110);
    }
    if (role != Qt::FontRole || picture_.text_at(pixel) == other_.text_at(pixel)) return {};
    QFont bold;
    bold.setBold(true);
    return bold;
}

QVariant BufferTable::headerData(int section, Qt::Orientation orientation, int role) const {
    if (role != Qt::DisplayRole) return {};
    const bool counts_elements = orientation == Qt::Vertical && !picture_.layout.is_picture;
    return counts_elements ? qlonglong{section} * picture_.pixels.cols : section;
}

}  // namespace passlens
