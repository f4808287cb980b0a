#include "debugger/launch_panel.hpp"

#include <QHeaderView>
#include <QPainter>

#include "debugger/debugger_parts.hpp"
#include "debugger/wrapping_delegate.hpp"
#include "explain/launch_text.hpp"
#include "form/form_help.hpp"
#include "host_code/host_code.hpp"
#include "launch/bind.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {
namespace {

enum Column { label_column, text_column, value_column };
constexpr int choices_role = Qt::UserRole;

class FormDelegate : public WrappingDelegate {
public:
    using WrappingDelegate::WrappingDelegate;

    /// What can be edited looks like a field.
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        if (index.column() == text_column && index.flags().testFlag(Qt::ItemIsEditable)) {
            painter->save();
            painter->setRenderHint(QPainter::Antialiasing);
            painter->setPen(colour_of(Tint::line));
            painter->drawRoundedRect(QRectF(option.rect).adjusted(0.5, 1.5, -0.5, -1.5), space::tight, space::tight);
            painter->restore();
        }
        WrappingDelegate::paint(painter, option, index);
    }

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const override {
        if (index.column() != text_column) return nullptr;
        const QStringList choices = index.data(choices_role).toStringList();
        if (choices.empty()) return QStyledItemDelegate::createEditor(parent, option, index);
        auto* box = new QComboBox(parent);
        box->setEditable(true);
        box->addItems(choices);
        connect(box, &QComboBox::activated, this,
                [this, box] { Q_EMIT const_cast<FormDelegate*>(this)->commitData(box); });
        return box;
    }
};

}  // namespace

LaunchPanel::LaunchPanel(Session& session)
    : session_(&session),
      tree_(named(new QTreeWidget, "launch")),
      mistake_(paragraph("launch mistake")),
      guess_(guess_mark("form guess", "Guesses in italics")),
      host_code_(new CodeView("host code")),
      listings_(new CodeView("listings")) {
    listings_->setReadOnly(true);
    host_code_->setReadOnly(true);
    addTab(make_form(), "Form");
    addTab(host_code_, "Host code");
    setTabVisible(addTab(listings_, "Lesson"), false);
    connect(session_, &Session::document_changed, this, [this] {
        if (!session_->is_posed()) show_listings({}, false);
    });
    follow_theme(this, [this] { show_rows(); });
    connect(tree_, &QTreeWidget::itemChanged, this, &LaunchPanel::store);
}

void LaunchPanel::show_listings(const std::vector<Listing>& listings, bool in_front) {
    std::string text;
    for (const Listing& listing : listings) text += fmt::format("// {}\n{}\n\n", listing.title, listing.text);
    listings_->show_text(text);
    setTabVisible(indexOf(listings_), !listings.empty());
    if (session_->is_posed()) setCurrentWidget(!in_front ? widget(0) : listings.empty() ? host_code_ : listings_);
}

QLayout* LaunchPanel::make_head() {
    QPushButton* input = button("Channels and type…", [this] { Q_EMIT input_settings_wanted(); });
    QPushButton* filter = button("Mask and passes…", [this] { Q_EMIT filter_wanted(); });
    input->setToolTip("Say whether the kernel takes gray or colour, and bytes or floats");
    filter->setToolTip("Set the filter: the mask that the kernel is given, and what its result is held against");
    guess_->setFont(font_of(Type::caption));
    auto* head = new QHBoxLayout;
    head->addWidget(input);
    head->addWidget(filter);
    head->addStretch();
    head->addWidget(guess_);
    return head;
}

QWidget* LaunchPanel::make_form() {
    tree_->setHeaderLabels({"Setting", "Value or formula", "Comes to"});
    new FormDelegate(*tree_);
    tree_->setEditTriggers(QAbstractItemView::AllEditTriggers &
                           ~QAbstractItemView::EditTriggers(QAbstractItemView::CurrentChanged));
    tree_->setIndentation(12);
    tree_->header()->resizeSection(label_column, 128);
    tree_->header()->resizeSection(value_column, 104);
    tree_->header()->setStretchLastSection(false);
    tree_->header()->setSectionResizeMode(text_column, QHeaderView::Stretch);
    set_tint(mistake_, Tint::fault);
    remove_ = quiet_button("Remove", "Remove the selected launch or buffer", [this] { remove_selected(); });
    remove_->setEnabled(false);
    connect(tree_, &QTreeWidget::currentItemChanged, this,
            [this] { remove_->setEnabled(selected_removal() != nullptr); });
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(0);
    buttons->addWidget(quiet_button("Add buffer", "Add an unwritten buffer of the image's size",
                                    [this] { session_->edit_kernel(add_buffer); }));
    buttons->addWidget(
        quiet_button("Add launch", "Add a copy of the last launch", [this] { session_->edit_kernel(add_launch); }));
    buttons->addWidget(named(remove_, "Remove selected"));
    buttons->addStretch();
    buttons->addWidget(
        quiet_button("Guess again", "Forget this launch, and guess it from the kernel's parameters", [this] {
            const auto entries = session_->project().kernel->entries();
            session_->guess_launch(entries.empty() ? "" : entries[0]);
        }));
    auto* form = new QWidget;
    auto* layout = new QVBoxLayout(form);
    layout->setContentsMargins(space::tight, space::tight, space::tight, space::tight);
    layout->addLayout(make_head());
    layout->addWidget(tree_, 1);
    layout->addWidget(mistake_);
    layout->addLayout(buttons);
    return form;
}

void LaunchPanel::store(QTreeWidgetItem* item) {
    const FormRow& row = rows_.at(std::ranges::find(items_, item) - items_.begin());
    // Later, since the edit may rebuild the tree under the item that is still telling of its change.
    QMetaObject::invokeMethod(
        this,
        [this, set = row.set, text = item->text(text_column).toStdString()] {
            if (!edit_as_shown([&](KernelSpec& spec) { set(spec, text); })) show_rows();
        },
        Qt::QueuedConnection);
}

bool LaunchPanel::edit_as_shown(const std::function<void(KernelSpec&)>& change) {
    std::optional<KernelSpec> now = session_->project().kernel;
    if (now && shown_) now->file = shown_->file;  // Saving may have given it one.
    return now == shown_ && session_->edit_kernel(change);
}

std::function<void(KernelSpec&)> LaunchPanel::selected_removal() const {
    QTreeWidgetItem* item = tree_->currentItem();
    const auto found = std::ranges::find(items_, item && item->parent() ? item->parent() : item);
    return found == items_.end() ? nullptr : rows_[found - items_.begin()].remove;
}

void LaunchPanel::remove_selected() {
    if (const auto remove = selected_removal()) edit_as_shown(remove);
}

void LaunchPanel::rebuild_tree() {
    std::map<QString, bool> expanded;
    for (int index = 0; index < tree_->topLevelItemCount(); ++index)
        expanded[tree_->topLevelItem(index)->text(label_column)] = tree_->topLevelItem(index)->isExpanded();
    tree_->clear();
    items_.clear();
    QTreeWidgetItem* section = nullptr;
    for (const FormRow& row : rows_) {
        QTreeWidgetItem* item =
            items_.emplace_back(row.set ? new QTreeWidgetItem(section) : section = new QTreeWidgetItem(tree_));
        item->setText(label_column, qt(row.label));
        if (row.set)
            item->setFlags(item->flags() | Qt::ItemIsEditable);
        else
            item->setExpanded(
                expanded.try_emplace(qt(row.label), row.place->section == SpecSection::launch).first->second);
    }
}

void LaunchPanel::show_row(QTreeWidgetItem& item, const FormRow& row) {
    QStringList choices;
    for (const std::string& choice : row.choices) choices.push_back(qt(choice));
    QFont face = tree_->font();
    face.setItalic(row.is_guess && is_guess_);
    item.setFont(label_column, font_of(row.set ? Type::body : Type::strong));
    item.setText(text_column, qt(row.set || row.is_mistake ? row.text : row.value));
    item.setFont(text_column, face);
    item.setData(text_column, choices_role, choices);
    item.setText(value_column, row.is_mistake ? "✗ " + qt(row.value) : row.set ? qt(row.value) : "");
    for (const int column : {label_column, text_column, value_column}) {
        const bool is_quiet = column == value_column || (column == text_column && !row.set);
        item.setData(column, Qt::ForegroundRole,
                     row.is_mistake                           ? QVariant(colour_of(Tint::fault))
                     : is_quiet                               ? QVariant(colour_of(Tint::quiet))
                     : column == text_column && face.italic() ? QVariant(colour_of(Tint::warning))
                                                              : QVariant());
        item.setToolTip(column, plain_tip(help_on(row)));
    }
    if (!row.is_mistake) return;
    if (item.parent()) item.parent()->setExpanded(true);
    mistake_->setText(qt(row.label + ": " + row.value));
}

void LaunchPanel::show_kernel(const KernelSpec& spec) {
    const Diagnosis& diagnosis = session_->diagnosis();
    if (spec.launches.empty()) return;
    const Document& document = session_->document();
    if (!diagnosis.inspection.kernels.empty()) kernels_ = diagnosis.inspection;
    if (diagnosis.kernel && std::exchange(bound_, diagnosis.kernel) != diagnosis.kernel)
        host_code_->show_text(host_code(bound_->job, *bound_->document.project.kernel, bound_->inspection));

    const Formulas formulas =
        formulas_of(bound_ ? bound_->job : Job(), Shape::of(bound_ ? bound_->input : document.picture->pixels),
                    document.project.stages);
    std::vector<FormRow> rows =
        launch_form(spec, document.guess, kernels_, formulas, {!diagnosis.error.empty(), diagnosis.mistake});
    const bool same_rows = std::ranges::equal(rows, rows_, {}, &FormRow::key, &FormRow::key);
    shown_ = spec;
    is_guess_ = is_guessed(document);
    guess_->setVisible(is_guess_);
    rows_ = std::move(rows);
    const QSignalBlocker quiet(tree_);
    if (!same_rows) rebuild_tree();
    show_rows();
}

void LaunchPanel::show_rows() {
    const QSignalBlocker quiet(tree_);
    mistake_->clear();
    for (size_t index = 0; index < rows_.size(); ++index) show_row(*items_[index], rows_[index]);
    mistake_->setVisible(!mistake_->text().isEmpty());
    remove_->setEnabled(selected_removal() != nullptr);
}

}  // namespace passlens
