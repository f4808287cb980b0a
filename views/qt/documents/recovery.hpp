#pragma once

#include <QTimer>

#include "documents/files.hpp"
#include "projects/draft.hpp"

namespace passlens {

/// Keeps a draft of unsaved work under `home`, and offers the drafts that a crash has left there.
class Recovery : public QObject {
public:
    Recovery(Files& files, fs::path home);
    /// The user has saved the work or given it up by now, unless an exception is ending the program.
    ~Recovery() override;

private:
    void keep_draft();
    void offer_abandoned_draft();

    Files* files_;
    fs::path home_;
    Draft draft_;
    std::shared_ptr<Draft> offered_;
    std::optional<Document> kept_;
    bool has_warned_ = false;
    QTimer delay_;
    QThreadPool pool_;
};

}  // namespace passlens
