#pragma once

#include <QFrame>
#include <QLabel>
#include <QTimer>

#include "widgets/session.hpp"

namespace passlens {

/// Shows the session's problems and notes above the pictures, without stopping the user as a dialog would.
class Banner : public QFrame {
public:
    Banner();
    explicit Banner(Session& session);

    void show_problem(const QString& message);

private:
    void show_message(const QString& message, QColor colour);

    QLabel* text_;
    QTimer fade_;
};

}  // namespace passlens
