#pragma once

#include "debugger/debugger_parts.hpp"
#include "widgets/session.hpp"

namespace passlens {

/// The launch as a sentence, marked while it is a guess.
class LaunchBar : public QWidget {
public:
    LaunchBar(Session& session, const std::function<void()>& open_form);

private:
    void refresh();

    Session* session_;
    QLabel* guess_;
    ShorteningLabel* sentence_;
    QPushButton* confirm_;
};

}  // namespace passlens
