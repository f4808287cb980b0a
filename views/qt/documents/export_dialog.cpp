#include "documents/export_dialog.hpp"

#include <QApplication>
#include <QClipboard>
#include <QSettings>
#include <QVBoxLayout>

#include "base/text.hpp"
#include "widgets/code_view.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {
namespace {

constexpr auto target_setting = "export target";
constexpr size_t most_shown_reasons = 3;
constexpr QSize largest_export_dialog(1100, 860);

struct TargetWords {
    const char* title;
    const char* needs;
};

/// In the order of ExportTarget.
constexpr TargetWords target_words[] = {
    {"OpenCL", "A CMake project for any OpenCL device. It reads images with OpenCV."},
    {"CUDA", "A CMake project for NVIDIA GPUs. It reads images with OpenCV."},
    {"OpenACC", "A CMake project of C++ loops with directives. It reads images with OpenCV."},
    {"OpenCV", "A CMake project that runs on the CPU."},
    {"NumPy and SciPy", "One Python file, to import or to run."}};
static_assert(std::size(target_words) == std::size(Names<ExportTarget>::words));

std::string first_reasons(std::vector<std::string> reasons) {
    if (reasons.empty()) return "No stage makes a pass, so the program only converts the image.";
    if (reasons.size() > most_shown_reasons) {
        const auto rest = static_cast<int64_t>(reasons.size() - most_shown_reasons + 1);
        reasons.resize(most_shown_reasons);
        reasons.back() = fmt::format("The code's comments say the same of {}.", counted(rest, "more stage"));
    }
    return fmt::format("{}", fmt::join(reasons, "\n"));
}

}  // namespace

ExportDialog::ExportDialog(Files& files, QWidget* window)
    : QDialog(window),
      files_(&files),
      filter_(files.session().project().exported()),
      target_(named(new QComboBox, "export target")),
      needs_(paragraph("export needs")),
      reasons_(paragraph("export reasons")),
      status_(paragraph("export status")),
      tabs_(named(new QTabBar, "exported files")),
      code_(new CodeView("exported code")) {
    setObjectName("export");
    setWindowTitle("Export as code");
    for (const TargetWords& words : target_words) target_->addItem(words.title);
    target_->setToolTip("The language and library that the filter is written for");
    target_->setCurrentIndex(std::max(target_->findText(QSettings().value(target_setting).toString()), 0));
    for (QLabel* aside : {needs_, status_}) {
        set_tint(aside, Tint::quiet);
        aside->setAlignment(Qt::AlignVCenter);
    }
    tabs_->setExpanding(false);
    tabs_->setToolTip("The files that are saved");
    code_->setReadOnly(true);

    QPushButton* copy = button("Copy", [this] { copy_file(); });
    copy->setToolTip("Copy all of the file that is shown");
    copy->setIcon(icon_of("content_copy"));
    QPushButton* saving = button("Save to a folder…", [this] { save(); });
    saving->setToolTip("Write all of these files. One that you have edited is never replaced");
    QPushButton* closing = button("Close", [this] { reject(); });
    closing->setToolTip("Close without saving");

    auto* heading = new QHBoxLayout;
    heading->addWidget(plain_label("Write it for"));
    heading->addWidget(target_);
    heading->addWidget(needs_, 1);
    auto* listing = new QVBoxLayout;
    listing->setSpacing(0);
    listing->addWidget(tabs_);
    listing->addWidget(code_, 1);
    auto* footing = new QHBoxLayout;
    footing->addWidget(status_, 1);
    for (QPushButton* each : {copy, closing, saving}) footing->addWidget(each);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(space::margin, space::margin, space::margin, space::margin);
    layout->setSpacing(space::usual);
    layout->addLayout(heading);
    layout->addWidget(reasons_);
    layout->addLayout(listing, 1);
    layout->addLayout(footing);
    saving->setDefault(true);

    connect(target_, &QComboBox::activated, this, [this] {
        QSettings().setValue(target_setting, target_->currentText());
        show_target();
    });
    connect(tabs_, &QTabBar::currentChanged, this, &ExportDialog::show_file);
    show_target();
    resize((window->size() * 0.9).boundedTo(largest_export_dialog));
}

ExportTarget ExportDialog::target() const {
    return static_cast<ExportTarget>(target_->currentIndex());
}

void ExportDialog::show_target() {
    sources_ = exported_files(filter_, target());
    needs_->setText(target_words[target_->currentIndex()].needs);
    const bool has_kernel = files_->session().project().kernel.has_value();
    reasons_->setText(qt((has_kernel ? "This is the project's filter, and not your own kernel.\n" : "") +
                         first_reasons(export_reasons(filter_, target()))));
    const QSignalBlocker quiet(tabs_);
    while (tabs_->count() > 0) tabs_->removeTab(0);
    for (const ExportedFile& file : sources_) tabs_->addTab(qt(file.name));
    show_file();
}

void ExportDialog::show_file() {
    code_->show_text(sources_.at(tabs_->currentIndex()).text);
    code_->reveal(1);
    status_->setText("To run it: " + qt(export_usage(target())));
}

void ExportDialog::copy_file() {
    const ExportedFile& file = sources_.at(tabs_->currentIndex());
    QApplication::clipboard()->setText(qt(file.text));
    status_->setText(qt(fmt::format("Copied {}.", file.name)));
}

void ExportDialog::save() {
    const auto write = [filter = filter_, chosen = target()](const fs::path& folder) {
        export_project(filter, chosen, folder);
        return fmt::format("In it, run: {}", export_usage(chosen));
    };
    if (files_->ask_to_write("Name a folder for the program", fmt::format("-{}", name_of(target())), "", write))
        accept();
}

void show_export(Files& files, QWidget& window) {
    if (files.session().project().stages.empty())
        return Q_EMIT files.session().problem("Export writes a filter's masks as code, and this project has none.");
    auto* dialog = new ExportDialog(files, &window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

}  // namespace passlens
