#include "qt/files.hpp"

#include <QFileDialog>
#include <QMessageBox>
#include <QUrl>

#include "files/image_writer.hpp"
#include "files/project_file.hpp"
#include "filter/mask_text.hpp"
#include "qt/qt_image.hpp"
#include "qt/qt_text.hpp"

namespace passlens {
namespace {

constexpr auto image_patterns =
    "*.png *.jpg *.jpeg *.tif *.tiff *.bmp *.webp *.gif *.ppm *.pgm *.pbm *.pam *.pfm *.exr *.hdr";

/// With a default suffix, so that the dialog asks about replacing the file that will really be written.
fs::path ask_for_destination(QWidget* window, const QString& title, const QString& suggestion, const QString& filter) {
    QFileDialog dialog(window, title, suggestion, filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(suggestion).suffix());
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().first().toStdString() : "";
}

fs::path local_file_in(const QMimeData& data) {
    return data.hasUrls() && !data.urls().empty() ? data.urls().first().toLocalFile().toStdString() : "";
}

}  // namespace

Files::Files(Session& session, QWidget& window) : session_(&session), window_(&window) {
    pool_.setMaxThreadCount(1);  // In order, so that the file opened last is the one that stays.
}

Files::~Files() {
    pool_.waitForDone();
}

void Files::in_background(std::function<std::function<void()>()> work) {
    ++jobs_;
    pool_.start([this, work = std::move(work)] {
        std::function<void()> next;
        try {
            next = work();
        } catch (const std::exception& error) {
            next = [this, message = qt(message_of(error))] { Q_EMIT session_->problem(message); };
        }
        QMetaObject::invokeMethod(
            this,
            [this, next] {
                --jobs_;
                next();
                Q_EMIT changed();
            },
            Qt::QueuedConnection);
    });
}

void Files::adopt(const Document& document, const fs::path& project_path) {
    project_path_ = project_path;
    saved_ = document.project;
    session_->open(document);
}

void Files::start(std::function<Project()> project, const fs::path& file) {
    in_background([this, project = std::move(project), file]() -> std::function<void()> {
        try {
            return [this, document = load_document(project()), file] {
                adopt(document, is_project_file(file) ? file : "");
            };
        } catch (const std::exception& error) {
            return [this, sample = load_document(starting_project()), message = qt(message_of(error))] {
                adopt(sample, "");
                Q_EMIT session_->problem(message);
                Q_EMIT start_failed(message);
            };
        }
    });
}

void Files::set_picture(const Document& loaded) {
    // Looking at another image is no work to lose, unless a project names the old one or it was pasted.
    if (project_path_.empty() && !loaded.project.image.empty()) saved_.image = loaded.project.image;
    session_->edit([&](Document& document) {
        document.picture = loaded.picture;
        document.project.image = loaded.project.image;
    });
}

void Files::open(const fs::path& path) {
    in_background([this, path]() -> std::function<void()> {
        if (!is_project_file(path))
            return [this, loaded = load_document({.image = resolved_path(path)})] { set_picture(loaded); };
        return [this, path, document = load_document(read_project(path))] {
            after_settling_changes([this, path, document, saved_before = saved_] {
                // Saving may just have rewritten this very file.
                if (saved_ == saved_before || !same_file(path, project_path_)) adopt(document, path);
            });
        };
    });
}

bool Files::can_take(const QMimeData& data) {
    return !local_file_in(data).empty() || data.hasImage() || (data.hasText() && !data.hasUrls());
}

void Files::take(const QMimeData& data) {
    if (const fs::path file = local_file_in(data); !file.empty()) return open(file);
    // A spreadsheet offers a picture of its cells too.
    if (data.hasImage() && !data.text().contains('\t'))
        return in_background([this, image = qvariant_cast<QImage>(data.imageData())]() -> std::function<void()> {
            if (image.isNull()) throw InputError("The pasted image cannot be read. Save it as a file, and open that.");
            const Document pasted{{.image = ""}, std::make_shared<Picture>(from_qimage(image))};
            return [this, pasted] { set_picture(pasted); };
        });
    if (!data.hasText()) return Q_EMIT session_->problem("There is no image, file or mask to paste. Copy one first.");
    session_->edit_stage([&](Stage& stage) { read_mask(data.text().toStdString()).apply_to(stage); });
}

QString Files::suggested_path(std::string_view suffix) const {
    const std::string& image = session_->project().image;
    fs::path base = !project_path_.empty() ? project_path_ : image.starts_with('/') ? fs::path(image) : "untitled";
    return qt(fs::absolute(base.replace_extension()).string()) + qt(suffix);
}

void Files::ask_to_open() {
    const QString path =
        QFileDialog::getOpenFileName(window_, "Open an image or a project", QFileInfo(suggested_path("")).path(),
                                     QString("Images and projects (*.passlens %1);;All files (*)").arg(image_patterns));
    if (!path.isEmpty()) open(path.toStdString());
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
        return [this, path, then, saved = save_project(document, path)] {
            project_path_ = path;
            saved_ = saved.project;
            session_->name_picture(saved);
            Q_EMIT session_->note("Saved " + qt(path.string()));
            if (then) then();
        };
    });
}

void Files::ask_to_save_result() {
    if (session_->results().input.empty()) return;
    const std::string suffix = fmt::format("-filtered{}", lossless_ending(session_->results().input));
    const fs::path path =
        ask_for_destination(window_, "Save the result", suggested_path(suffix),
                            "Images (*.png *.tif *.tiff *.jpg *.jpeg *.webp *.bmp *.ppm *.pgm *.pfm)");
    if (!path.empty()) save_result(path);
}

void Files::save_result(const fs::path& path) {
    session_->show_frame(session_->last_frame());
    ++jobs_;
    const auto waiting = std::make_shared<QMetaObject::Connection>();
    const auto save_if_ready = [this, path, waiting] {
        const Snapshot& results = session_->results();
        if (!session_->is_current() || (results.pixels.empty() && results.error.empty())) return;
        if (results.error.empty() && results.frame != session_->last_frame()) return session_->show_frame(INT_MAX);
        disconnect(*waiting);
        --jobs_;
        if (!results.error.empty()) return;
        in_background(
            [this, path,
             picture = Picture{results.pixels, session_->document().picture->icc_profile}]() -> std::function<void()> {
                const auto notes = write_image(path, picture);
                const QString message = qt(fmt::format("Saved {}. {}", path.string(), fmt::join(notes, " ")));
                return [this, message] { Q_EMIT session_->note(message); };
            });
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
