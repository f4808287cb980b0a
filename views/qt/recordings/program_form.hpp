#pragma once

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include "programs/record.hpp"

namespace passlens {

/// Offers to run a program, or to build and run it. Nothing runs until its button is pressed.
class ProgramForm : public QWidget {
public:
    explicit ProgramForm(const std::function<void(const ProgramRequest&)>& on_run);

    void offer(const ProgramRequest& request);

private:
    ProgramRequest request() const;
    void refresh();

    QLineEdit *sources_, *options_, *words_;
    QLabel* words_caption_;
    QPushButton* run_;
};

}  // namespace passlens
