// The part of Files that writes.
#include <QFileDialog>
#include <QMessageBox>
#include <QProgressDialog>
#include <QScopeGuard>

#include "files/image_writer.hpp"
#include "files/overwriting.hpp"
#include "files/project_file.hpp"
#include "files/video.hpp"
#include "qt/files.hpp"
#include "qt/outputs.hpp"
#include "qt/preferences.hpp"
#include "qt/qt_text.hpp"

namespace passlens {
namespace {

/// With a default suffix, so that the dialog asks about replacing the file that will really be written.
fs::path ask_for_destination(QWidget* window, const QString& title, const QString& suggestion, const QString& filter) {
    QFileDialog dialog(window, title, suggestion, filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(suggestion).suffix());
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().first().toStdString() : "";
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
    if (was_trusted) session_->trust_kernel();
}

Files::Writer Files::writer_of(Picture picture) {
    return [picture = std::move(picture)](const fs::path& path) {
        return fmt::format("{}", fmt::join(write_image(path, picture), " "));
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
        "Videos (*.mp4 *.mov *.mkv *.avi *.gif)");
    if (path.empty()) return;
    auto* progress = new QProgressDialog("Filtering the video…", "Cancel", 0, 0, window_);
    progress->setWindowModality(Qt::WindowModal);
    progress->setAutoReset(false);
    std::stop_source stop;
    connect(progress, &QProgressDialog::canceled, this, [stop]() mutable { stop.request_stop(); });
    progress->show();
    in_background([this, input, path, progress, stop,
                   filter = frame_filter_of(*session_, stop.get_token())]() -> std::function<void()> {
        const auto closing = qScopeGuard([progress] { progress->deleteLater(); });
        const auto show = [progress, total = open_video(input)->frame_count()](double done) {
            QMetaObject::invokeMethod(progress, [=] {
                progress->setLabelText(qt(fmt::format("Filtering frame {} of about {}…", done, total)));
            });
        };
        std::string message = "The video was not saved.";
        try {
            const FilteredVideo video = filter_video(input, path, filter, {.stop = stop.get_token(), .report = show});
            message = fmt::format("Saved {}. {}", path.string(), fmt::join(video.notes, " "));
        } catch (const Cancelled&) {
            // The message says so.
        }
        return [this, message] { Q_EMIT session_->note(qt(message)); };
    });
}

void Files::ask_to_write(const QString& title, std::string_view suffix, const QString& filter, const Writer& writer) {
    if (const fs::path path = ask_for_destination(window_, title, suggested_path(suffix), filter); !path.empty())
        write(path, writer);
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
    in_background([this, path, then, document = session_->document()]() -> std::function<void()> {
        return [this, path, then, document, saved = save_project(document, path)] {
            project_path_ = path;
            saved_ = saved.project;
            record_saving(document, saved);
            remember_file(path);
            Q_EMIT session_->note("Saved " + qt(path.string()));
            if (then) then();
        };
    });
}

void Files::ask_to_save_result() {
    if (session_->results().input.empty()) return;
    const std::string suffix = fmt::format(
        "-filtered{}",
        lossless_ending(session_->document().output(session_->results().input(cv::Rect(0, 0, 1, 1))).pixels));
    const fs::path path = ask_for_destination(window_, "Save the result", suggested_path(suffix), writable_images);
    if (!path.empty()) save_result(path);
}

void Files::save_result(const fs::path& path) {
    session_->show_frame(session_->last_frame());
    ++jobs_;
    const auto waiting = std::make_shared<QMetaObject::Connection>();
    const auto save_if_ready = [this, path, waiting] {
        const Snapshot& results = session_->results();
        const bool failed = !results.error.empty() || results.outdated;
        if (!session_->is_current() || (results.pixels.empty() && !failed)) return;
        if (!failed && session_->frame() != session_->last_frame()) return session_->show_frame(INT_MAX);
        disconnect(*waiting);
        --jobs_;
        if (failed) return Q_EMIT session_->problem("There is no result to save.");
        write(path, writer_of(session_->document().output(results.pixels)));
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
