#pragma once

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QTimer>

#include "documents/files.hpp"

namespace passlens {

/// Reloads the image and the kernel when another program changes their files.
class FileFollower : public QObject {
public:
    FileFollower(Session& session, Files& files);

private:
    void follow_document();
    void reload_changed();

    Session* session_;
    Files* files_;
    QFileSystemWatcher watcher_;
    QTimer settling_;
    std::map<QString, std::pair<QDateTime, qint64>> versions_;  ///< Each file's time and size.
};

}  // namespace passlens
