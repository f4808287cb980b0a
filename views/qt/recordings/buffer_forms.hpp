#pragma once

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

#include "recordings/run_session.hpp"

namespace passlens {

/// Corrects the shape that was inferred for the buffer on show.
class ShapeForm : public QWidget {
public:
    explicit ShapeForm(RunSession& session);

private:
    void refresh();
    QSpinBox* shape_field(const QString& name, int most, size_t Layout::*field);
    void correct(const std::function<void(Layout&)>& edit);

    RunSession* session_;
    QComboBox* type_;
    QSpinBox *channels_, *width_, *pitch_;
    QWidget* inferred_;
};

/// Takes a mask, whose result the buffer is compared with.
class ReferenceForm : public QWidget {
public:
    explicit ReferenceForm(RunSession& session);

private:
    void set_filter();

    RunSession* session_;
    QLineEdit* mask_;
    QSpinBox* passes_;
    QComboBox* border_;
};

}  // namespace passlens
