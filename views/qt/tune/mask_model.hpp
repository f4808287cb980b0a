#pragma once

#include <QAbstractTableModel>

#include "filter/mask_edits.hpp"
#include "widgets/session.hpp"

namespace passlens {

/// The selected stage's mask as a table.
class MaskModel : public QAbstractTableModel {
public:
    MaskModel(Session& session, QObject* parent);

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : mask_.height; }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : mask_.width; }
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

    const Mask& mask() const { return mask_; }
    QModelIndex anchor_cell() const { return index(anchor_.y, anchor_.x); }
    /// A change of one weight that is small beside the largest.
    double step() const;
    bool set(const QModelIndexList& cells, double weight, const std::string& gesture);
    void set_lock(Symmetry lock) { lock_ = lock; }
    /// Of a pair of masks.
    void show_second(bool second);

private:
    void follow_session();

    Session* session_;
    Mask mask_{0, 0, {}};
    cv::Point anchor_;
    double largest_ = 0;
    Symmetry lock_ = Symmetry::none;
    bool second_ = false;
};

}  // namespace passlens
