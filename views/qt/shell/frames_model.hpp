#pragma once

#include <QAbstractListModel>
#include <QPixmap>

#include "widgets/session.hpp"

namespace passlens {

/// A row for each frame, with its thumbnail. An old thumbnail stands until its successor arrives.
class FramesModel : public QAbstractListModel {
public:
    static constexpr QSize icon_size{78, 52};
    /// Whether the frame is the first of a stage.
    static constexpr int starts_stage_role = Qt::UserRole;

    FramesModel(Session& session, QObject* parent);

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : rows_; }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    struct Icon {
        cv::Mat source;
        QPixmap pixmap;
    };
    /// The passes of one stage, or all of a kernel.
    struct Run {
        QString name;
        int passes = 0;

        bool operator==(const Run&) const = default;
    };

    /// The run that makes a frame, and the frame's number in it. Null for the input and a read-back.
    std::pair<const Run*, int> place_of(int frame) const;
    QString label_of(int frame) const;
    void follow_chain();
    void forget_icons();
    void follow_results();

    Session* session_;
    int rows_ = 0;
    std::vector<Run> runs_;
    std::optional<int> first_differing_;
    std::map<int, Icon> icons_;
};

}  // namespace passlens
