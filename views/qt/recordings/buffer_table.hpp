#pragma once

#include <QAbstractTableModel>

#include "runs/buffer_picture.hpp"

namespace passlens {

/// A buffer's values, a pixel to a cell. Those that differ from another moment's are bold.
class BufferTable : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Returns whether anything changed.
    bool show(const BufferPicture& picture, const BufferPicture& other);

    int rowCount(const QModelIndex& /*parent*/) const override { return picture_.pixels.rows; }
    int columnCount(const QModelIndex& /*parent*/) const override { return picture_.pixels.cols; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    BufferPicture picture_, other_;
};

}  // namespace passlens
