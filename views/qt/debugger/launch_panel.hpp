#pragma once

#include <QLabel>
#include <QPushButton>
#include <QTabWidget>
#include <QTreeWidget>

#include "canvas/exhibit.hpp"
#include "form/launch_form.hpp"
#include "widgets/code_view.hpp"
#include "widgets/session.hpp"

namespace passlens {

/// Edits a kernel's buffers, ranges and arguments, and shows them as host code.
class LaunchPanel : public QTabWidget {
    Q_OBJECT

public:
    explicit LaunchPanel(Session& session);

    void show_kernel(const KernelSpec& spec);
    /// A lesson's own host code, in a tab while its step lasts.
    void show_listings(const std::vector<Listing>& listings, bool in_front);

Q_SIGNALS:
    /// These are part of the launch, but are set elsewhere.
    void input_settings_wanted();
    void filter_wanted();

private:
    QWidget* make_form();
    QLayout* make_head();
    void rebuild_tree();
    void show_rows();
    void show_row(QTreeWidgetItem& item, const FormRow& row);
    void store(QTreeWidgetItem* item);
    /// Null if what is selected cannot go.
    std::function<void(KernelSpec&)> selected_removal() const;
    void remove_selected();
    /// A row counts its launch or buffer by position, so it may only edit what the form was made from.
    bool edit_as_shown(const std::function<void(KernelSpec&)>& change);

    Session* session_;
    QTreeWidget* tree_;
    QLabel *mistake_, *guess_;
    QPushButton* remove_ = nullptr;
    CodeView* host_code_;
    CodeView* listings_;
    std::optional<KernelSpec> shown_;
    bool is_guess_ = false;
    std::vector<FormRow> rows_;
    std::vector<QTreeWidgetItem*> items_;
    Inspection kernels_;  ///< The last that compiled, so that the form stands while the source is half typed.
    std::shared_ptr<const KernelJob> bound_;
};

}  // namespace passlens
