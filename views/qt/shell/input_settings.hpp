#pragma once

#include <QComboBox>
#include <QFrame>

#include "widgets/session.hpp"

namespace passlens {

/// A pop-up for how the picture is converted before the filter, and which strategy filters it.
class InputSettings : public QFrame {
public:
    InputSettings(Session& session, QWidget* parent);

private:
    void follow_document();

    Session* session_;
    QComboBox *strategy_, *channels_, *depth_, *light_;
};

}  // namespace passlens
