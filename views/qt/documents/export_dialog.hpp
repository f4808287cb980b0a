#pragma once

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QTabBar>

#include "documents/files.hpp"
#include "exports/exports.hpp"

namespace passlens {

class CodeView;

/// Shows the code that an export would write, to be read, copied or saved.
class ExportDialog : public QDialog {
public:
    ExportDialog(Files& files, QWidget* window);

private:
    ExportTarget target() const;
    void show_target();
    void show_file();
    void copy_file();
    void save();

    Files* files_;
    ExportedFilter filter_;
    std::vector<ExportedFile> sources_;
    QComboBox* target_;
    QLabel *needs_, *reasons_, *status_;
    QTabBar* tabs_;
    CodeView* code_;
};

/// Opens the dialog, or says why there is nothing to export.
void show_export(Files& files, QWidget& window);

}  // namespace passlens
