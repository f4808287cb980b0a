#pragma once

#include <QComboBox>
#include <QLineEdit>
#include <QSpinBox>

#include "recordings/run_session.hpp"

namespace passlens {

/// Chooses the buffer, corrects its shape, and takes a mask to compare it with.
class BufferBar : public QWidget {
public:
    /// `showing` is placed beside the choice of buffer.
    BufferBar(RunSession& session, QWidget* showing);

private:
    void list_buffers();
    void refresh();
    QSpinBox* shape_field(const QString& name, int most, size_t Layout::*field);
    void correct(const std::function<void(Layout&)>& edit);
    void set_filter();

    RunSession* session_;
    QComboBox *buffer_, *type_, *channel_, *border_;
    QSpinBox *channels_, *width_, *pitch_, *passes_;
    QWidget *shape_, *inferred_, *filter_details_;
    QLineEdit* mask_;
};

}  // namespace passlens
