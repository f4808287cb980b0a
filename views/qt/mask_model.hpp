#pragma once

#include <QAbstractTableModel>

#include "qt/session.hpp"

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

private:
    void follow_session();

    Session* session_;
    Mask mask_{0, 0, {}};
    cv::Point anchor_;
    double largest_ = 0;
};

}  // namespace passlens
