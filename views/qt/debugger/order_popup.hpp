#pragma once

#include <QComboBox>
#include <QFrame>
#include <QLabel>
#include <QSpinBox>

#include "widgets/session.hpp"

namespace passlens {

/// In which order the replay runs the groups, and how large they are.
class OrderPopup : public QFrame {
public:
    OrderPopup(Session& session, QWidget* opener);

    /// Just above what opens it.
    void pop_up();
    void show_kernel(const KernelSpec& spec);

private:
    Session* session_;
    QComboBox *schedule_, *group_;
    QSpinBox *seed_, *resident_;
    QLabel* meaning_;
};

}  // namespace passlens
