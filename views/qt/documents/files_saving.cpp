// The part of Files that writes.
#include <QAbstractButton>
#include <QFileDialog>
#include <QMessageBox>
#include <QProgressDialog>
#include <QScopeGuard>

#include "documents/files.hpp"
#include "documents/name_filters.hpp"
#include "documents/outputs.hpp"
#include "documents/quality_dialog.hpp"
#include "images/image_writer.hpp"
#include "projects/project_file.hpp"
#include "tasks/run.hpp"
#include "video/overwriting.hpp"
#include "video/video.hpp"
#include "widgets/preferences.hpp"
#include "widgets/qt_text.hpp"

namespace passlens {
namespace {

/// With a default suffix, so that the dialog asks about replacing the file that will really be written.
fs::path ask_for_destination(QWidget* window, const QString& title, const QString& suggestion, const QString& filter) {
    QFileDialog dialog(window, title, suggestion, filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(suggestion).suffix());
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().first().toStdString() : "";
}

Files::Writer at_quality(const Files::PictureWriter& writer, Quality quality) {
    return [writer, quality](const fs::path& path) { return writer(path, quality); };
}

}  // namespace

void Files::record_saving(const Document& before, const Document& saved) {
    const bool was_trusted = session_->is_trusted();
    session_->amend([&](Document& each) {
        if (each.picture == saved.picture) each.project.image = saved.project.image;
        if (!each.project.kernel || !before.project.kernel || each.project.kernel->file != before.project.kernel->file)
            return;
        if (each.guess) each.guess->file = saved.project.kernel->file;
        each.project.kernel->file = saved.project.kernel->file;
        each.kernel_on_disk = saved.kernel_on_disk;
    });
    if (was_trusted) session_->trust(*session_->project().kernel);
}

Files::PictureWriter Files::writer_of(Picture picture) {
    return [picture = std::move(picture)](const fs::path& path, Quality quality) {
        return fmt::format("{}", fmt::join(write_image(path, picture, quality), " "));
    };
}

void Files::write(const fs::path& path, const Writer& writer) {
    in_background([this, path, writer, document = session_->document()]() -> std::function<void()> {
        if (document.picture) spare_other_parts(path, document.project.image, *document.picture);
        return [this, message = qt(fmt::format("Saved {}. {}", path.string(), writer(path)))] {
            Q_EMIT session_->note(message);
        };
    });
}

void Files::ask_to_save_video() {
    const std::string input = session_->project().image;
    if (!is_video(input)) return Q_EMIT session_->problem("The input is one image. Save animation… saves its passes.");
    if (session_->is_withheld()) return Q_EMIT session_->problem("There is no result to save yet.");
    const fs::path path = ask_for_destination(
        window_, "Save the filtered video",
        suggested_path("-filtered" + (can_write_video(input) ? fs::path(input).extension().string() : ".mkv")),
        animation_filter("Videos"));
    if (path.empty()) return;
    auto* progress = new QProgressDialog("Filtering the video…", "Cancel", 0, 0, window_);
    progress->setWindowModality(Qt::WindowModal);
    progress->setAutoReset(false);
    std::stop_source stop;
    connect(progress, &QProgressDialog::canceled, this, [stop]() mutable { stop.request_stop(); });
    progress->show();
    Task task = task_of(*session_);
    task.control.stop = stop.get_token();
    task.events.started = [progress](const Activity& activity) {
        return [progress, total = activity.total](double done) {
            QMetaObject::invokeMethod(progress, [=] {
                progress->setLabelText(qt(fmt::format("Filtering frame {} of about {}…", done, total)));
            });
        };
    };
    in_background([this, input, path, progress, task]() -> std::function<void()> {
        const auto closing = qScopeGuard([progress] { progress->deleteLater(); });
        std::string message = "The video was not saved.";
        try {
            const FilteredVideo video = filter_every_frame(task, input, path);
            message = fmt::format("Saved {}. {}", path.string(), fmt::join(video.notes, " "));
        } catch (const Cancelled&) {
            // The message says so.
        }
        return [this, message] { Q_EMIT session_->note(qt(message)); };
    });
}

bool Files::ask_to_write(const QString& title, std::string_view suffix, const QString& filter, const Writer& writer) {
    const fs::path path = ask_for_destination(window_, title, suggested_path(suffix), filter);
    if (!path.empty()) write(path, writer);
    return !path.empty();
}

void Files::ask_to_write_picture(const QString& title, std::string_view suffix, const PictureWriter& writer) {
    const fs::path path = ask_for_destination(window_, title, suggested_path(suffix), still_filter());
    if (!path.empty())
        ask_for_quality(window_, path, [&](Quality quality) { write(path, at_quality(writer, quality)); });
}

void Files::save(const std::function<void()>& then) {
    if (project_path_.empty()) return ask_to_save_as(then);
    save_as(project_path_, then);
}

void Files::ask_to_save_as(const std::function<void()>& then) {
    fs::path path =
        ask_for_destination(window_, "Save the project", suggested_path(project_ending), "Projects (*.passlens)");
    if (path.empty()) return;
    if (!is_project_file(path)) path = unused_path(path += project_ending);
    save_as(path, then);
}

void Files::save_as(const fs::path& path, const std::function<void()>& then) {
    // For any other file, the dialog has asked.
    const bool is_own = same_file(path, project_path_);
    write_project(path, is_own ? std::optional(project_on_disk_) : std::nullopt, KernelSaving::asking, then);
}

void Files::write_project(const fs::path& path, const std::optional<std::string>& known, KernelSaving kernel,
                          const std::function<void()>& then) {
    in_background([this, path, known, kernel, then, document = session_->document()]() -> std::function<void()> {
        if (const ForeignEdits edits = foreign_edits(document, path, known);
            kernel == KernelSaving::asking && (edits.in_project || edits.in_kernel))
            return [this, path, known, then, document, edits] {
                // The other program may be an earlier save of this window.
                const bool is_stale = (known && known != project_on_disk_) ||
                                      document.kernel_on_disk != session_->document().kernel_on_disk;
                is_stale ? save_as(path, then) : ask_about(edits, path, then);
            };
        Document written = document;
        if (kernel == KernelSaving::as_copy) written.kernel_on_disk.reset();
        return [this, path, then, document, saved = save_project(written, path)] {
            project_path_ = path;
            project_on_disk_ = *saved.project.wording.text;
            saved_ = saved.project;
            record_saving(document, saved);
            remember_file(path);
            Q_EMIT session_->note("Saved " + qt(path.string()));
            if (then) then();
        };
    });
}

void Files::ask_about(ForeignEdits edits, const fs::path& path, const std::function<void()>& then) {
    std::vector<std::string> names;
    if (edits.in_project) names.push_back(path.filename());
    if (const auto& kernel = session_->project().kernel; edits.in_kernel && kernel)
        names.push_back(fs::path(kernel->file).filename());
    QMessageBox question(
        QMessageBox::Warning, "Changed by another program",
        qt(fmt::format("Another program has changed {} since it was opened or saved here.\n\nOverwrite "
                       "those changes, or keep both and save yours under a new name?",
                       fmt::join(names, " and "))),
        QMessageBox::Save | QMessageBox::SaveAll | QMessageBox::Cancel, window_);
    question.setTextFormat(Qt::PlainText);
    question.button(QMessageBox::Save)->setText("&Overwrite");
    question.button(QMessageBox::SaveAll)->setText("&Keep both");
    question.setDefaultButton(QMessageBox::SaveAll);
    const int answer = question.exec();
    if (answer == QMessageBox::Save) write_project(path, std::nullopt, KernelSaving::overwriting, then);
    if (answer == QMessageBox::SaveAll)
        write_project(edits.in_project ? unused_path(path) : path, std::nullopt,
                      edits.in_kernel ? KernelSaving::as_copy : KernelSaving::overwriting, then);
}

void Files::ask_to_save_result() {
    if (session_->results().input.empty()) return;
    const Document corner{session_->project(),
                          std::make_shared<Picture>(session_->document().picture->pixels(cv::Rect(0, 0, 1, 1)))};
    const std::string suffix = fmt::format("-filtered{}", lossless_ending(corner.output(corner.input()).pixels));
    const fs::path path = ask_for_destination(window_, "Save the result", suggested_path(suffix), still_filter());
    if (!path.empty()) ask_for_quality(window_, path, [&](Quality quality) { save_result(path, quality); });
}

void Files::save_result(const fs::path& path, Quality quality) {
    session_->show_frame(session_->last_frame());
    ++jobs_;
    const auto waiting = std::make_shared<QMetaObject::Connection>();
    const auto save_if_ready = [this, path, quality, waiting] {
        const Snapshot& results = session_->results();
        const bool failed = !results.error.empty() || results.outdated;
        if (!session_->is_current() || (results.pixels.empty() && !failed)) return;
        if (!failed && session_->frame() != session_->last_frame()) return session_->show_frame(INT_MAX);
        disconnect(*waiting);
        --jobs_;
        if (failed) return Q_EMIT session_->problem("There is no result to save.");
        write(path, at_quality(writer_of(session_->document().output(results.pixels)), quality));
    };
    *waiting = connect(session_, &Session::results_changed, this, save_if_ready);
    save_if_ready();
}

void Files::after_settling_changes(const std::function<void()>& then) {
    if (!has_unsaved_changes()) return then();
    const auto answer = QMessageBox::warning(window_, "Unsaved changes", "Save the changes to this project?",
                                             QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    if (answer == QMessageBox::Save) save(then);
    if (answer == QMessageBox::Discard) then();
}

}  // namespace passlens
