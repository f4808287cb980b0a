#include "debugger/kernel_editor.hpp"

#include <QMessageBox>
#include <QSplitter>

#include "findings/finding_text.hpp"
#include "widgets/fields.hpp"

namespace passlens {

KernelEditor::KernelEditor(Viewer& viewer)
    : viewer_(&viewer),
      session_(&viewer.session()),
      source_(new CodeView("source")),
      pinned_(new CodeView("pinned source")),
      entry_(named(new QComboBox, "entry")),
      venue_(named(new QComboBox, "venue")),
      many_runs_(button(QString("Run %1 times").arg(KernelLive::variation_runs), [this] {
          if (may_run_on_device()) session_->run_many_times();
      })) {
    venue_->addItems({"the replay", "the real device"});
    entry_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    many_runs_->setToolTip("Run on the real device, and mark the pixels that vary");
    pinned_->setReadOnly(true);
    pinned_->setToolTip("The pinned version");
    auto* head = new QHBoxLayout;
    for (QWidget* widget : std::initializer_list<QWidget*>{plain_label("Run"), entry_, plain_label("on"), venue_,
                                                           many_runs_, button("Stop", [this] { session_->stop(); })})
        head->addWidget(widget);
    head->addStretch();
    auto* versions = new QSplitter;
    versions->addWidget(pinned_);
    versions->addWidget(source_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 0, 4, 0);
    layout->addLayout(head);
    layout->addWidget(versions, 1);

    connect(source_, &QPlainTextEdit::textChanged, this, [this] {
        if (source_->text() != session_->document().kernel_text)
            session_->edit([&](Document& document) { document.kernel_text = source_->text(); }, "typing");
    });
    connect(entry_, &QComboBox::activated, this,
            [this] { session_->guess_launch(entry_->currentText().toStdString()); });
    connect(venue_, &QComboBox::activated, this, &KernelEditor::choose_venue);
    connect(session_, &Session::document_changed, this, &KernelEditor::follow_document);
}

bool KernelEditor::may_run_on_device() {
    if (session_->is_trusted()) return true;
    const KernelSpec kernel = *session_->project().kernel;
    QMessageBox question(QMessageBox::Warning, "Run on the real device?",
                         "On a CPU device a kernel is native code, and can do whatever you can on this computer. The "
                         "replay is safe for any kernel.\n\nRun " +
                             qt(kernel.file) + " on the device?",
                         QMessageBox::Yes | QMessageBox::No, this);
    question.setTextFormat(Qt::PlainText);
    question.setDefaultButton(QMessageBox::No);
    if (question.exec() != QMessageBox::Yes) return false;
    session_->trust(kernel);
    session_->set_wants_device(true);
    return true;
}

void KernelEditor::choose_venue(int index) {
    if (index == 0 || session_->is_trusted())
        session_->set_wants_device(index == 1);
    else if (!may_run_on_device())
        venue_->setCurrentIndex(0);
}

void KernelEditor::follow_document() {
    source_->show_text(session_->document().kernel_text);
}

void KernelEditor::show_kernel(const KernelSpec& spec) {
    const Diagnosis& diagnosis = session_->diagnosis();
    const View& view = viewer_->view();
    QStringList names;
    for (const Signature& kernel : diagnosis.inspection.kernels) names.push_back(qt(kernel.name));
    if (!names.empty()) set_items(entry_, names);
    if (!spec.launches.empty()) entry_->setCurrentText(qt(spec.launches[0].name));
    const bool cuda = Source{spec.file}.is_cuda();
    venue_->setCurrentIndex(session_->runs_on_device() ? 1 : 0);
    venue_->setEnabled(!cuda);
    many_runs_->setEnabled(!cuda && diagnosis.kernel);

    source_->set_notes(diagnosis.line_notes(spec.file, view.finding));
    if (std::exchange(revealed_finding_, view.finding) != view.finding && view.finding) {
        const Finding& finding = diagnosis.check->findings[*view.finding];
        const int first =
            finding.other_place.line > 0 ? std::min(finding.place.line, finding.other_place.line) : finding.place.line;
        if (first > 0) source_->reveal(first);
    }
    const bool has_pinned = view.pinned && view.baseline == Baseline::pinned && !view.pinned->kernel_text.empty();
    pinned_->setVisible(has_pinned);
    if (has_pinned) pinned_->show_text(view.pinned->kernel_text);
}

}  // namespace passlens
