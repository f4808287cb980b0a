#pragma once

#include <QFrame>
#include <QLabel>
#include <QTimer>

#include "widgets/session.hpp"

namespace passlens {

/// Shows the session's problems and notes over the pictures, without stopping the user as a dialog would.
class Banner : public QFrame {
public:
    Banner();
    explicit Banner(Session& session);

    void show_problem(const QString& message);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void show_message(const QString& message, bool is_problem);

    QLabel* text_;
    QTimer fade_;
    bool is_problem_ = false;
};

}  // namespace passlens
