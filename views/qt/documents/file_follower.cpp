#include "documents/file_follower.hpp"

#include <QFileInfo>

#include "widgets/qt_text.hpp"

namespace passlens {
namespace {

/// A program may write a file in several steps.
constexpr int settling_milliseconds = 150;

std::pair<QDateTime, qint64> version_of(const QString& path) {
    const QFileInfo file(path);
    return {file.lastModified(), file.size()};
}

}  // namespace

FileFollower::FileFollower(Session& session, Files& files) : session_(&session), files_(&files) {
    settling_.setSingleShot(true);
    settling_.setInterval(settling_milliseconds);
    // The folder too, since editors save by putting a new file in the old one's place.
    for (const auto signal : {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged})
        connect(&watcher_, signal, &settling_, [this] { settling_.start(); });
    connect(&settling_, &QTimer::timeout, this, &FileFollower::reload_changed);
    connect(session_, &Session::document_changed, this, &FileFollower::follow_document);
    connect(files_, &Files::changed, this, &FileFollower::follow_document);
}

void FileFollower::follow_document() {
    const Document& document = session_->document();
    QStringList wanted;
    if (document.project.image.starts_with('/')) wanted.push_back(qt(document.project.image));
    if (document.project.kernel && document.kernel_on_disk) wanted.push_back(qt(document.project.kernel->file));
    const auto is_followed = [&](const QString& path) { return versions_.contains(path); };
    if (wanted.size() == std::ssize(versions_) && std::ranges::all_of(wanted, is_followed)) return;
    if (const QStringList old = watcher_.files() + watcher_.directories(); !old.empty()) watcher_.removePaths(old);
    versions_.clear();
    for (const QString& path : wanted) {
        versions_[path] = version_of(path);
        watcher_.addPaths({path, QFileInfo(path).path()});
    }
}

void FileFollower::reload_changed() {
    for (auto& [path, version] : versions_) {
        if (!QFileInfo::exists(path) || std::exchange(version, version_of(path)) == version_of(path)) continue;
        watcher_.addPath(path);
        if (path == qt(session_->project().image))
            files_->reload_image();
        else
            files_->reload_kernel();
    }
}

}  // namespace passlens
