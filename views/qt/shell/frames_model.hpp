#pragma once

#include <QAbstractListModel>
#include <QPixmap>

#include "widgets/session.hpp"

namespace passlens {

/// A row for each frame, with its thumbnail. An old thumbnail stands until its successor arrives.
class FramesModel : public QAbstractListModel {
public:
    static constexpr QSize icon_size{96, 64};

    FramesModel(Session& session, QObject* parent);

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : rows_; }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    struct Icon {
        cv::Mat source;
        QPixmap pixmap;
    };

    void follow_chain();
    void forget_icons();
    void follow_results();

    Session* session_;
    int rows_ = 0;
    std::optional<int> first_differing_;
    std::map<int, Icon> icons_;
};

}  // namespace passlens
