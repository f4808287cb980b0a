#pragma once

#include <QComboBox>
#include <QToolBar>

#include "widgets/session.hpp"

namespace passlens {

/// Chooses where and how the filter runs: device, strategy, channels and depth.
class RunBar : public QToolBar {
public:
    explicit RunBar(Session& session);

private:
    void follow_document();
    void follow_results();

    Session* session_;
    QComboBox *device_, *strategy_, *channels_, *depth_, *light_;
};

}  // namespace passlens
