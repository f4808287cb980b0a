#include "documents/recovery.hpp"

#include "widgets/qt_text.hpp"

namespace passlens {
namespace {

constexpr int draft_delay_milliseconds = 500;
constexpr auto recovery_offer = "recovery";

}  // namespace

Recovery::Recovery(Files& files, fs::path home) : files_(&files), home_(std::move(home)), draft_(home_) {
    pool_.setMaxThreadCount(1);
    delay_.setSingleShot(true);
    connect(&delay_, &QTimer::timeout, this, &Recovery::keep_draft);
    // Not restarted by each edit, or a long drag would never be kept.
    const auto keep_soon = [this] {
        if (!delay_.isActive()) delay_.start(draft_delay_milliseconds);
    };
    connect(&files.session(), &Session::document_changed, this, keep_soon);
    connect(&files, &Files::changed, this, keep_soon);
    offer_abandoned_draft();
}

Recovery::~Recovery() {
    pool_.waitForDone();
    if (std::uncaught_exceptions() == 0) draft_.discard();
}

void Recovery::keep_draft() {
    if (pool_.activeThreadCount() > 0) return delay_.start(draft_delay_milliseconds);
    const Document& document = files_->session().document();
    const auto unsaved = document.picture && files_->has_unsaved_changes() ? std::optional(document) : std::nullopt;
    if (std::exchange(kept_, unsaved) == unsaved) return;
    pool_.start([this, unsaved, path = files_->project_path(), on_disk = files_->project_on_disk()] {
        try {
            unsaved ? draft_.store(*unsaved, path, on_disk) : draft_.discard();
        } catch (const std::exception& error) {
            if (std::exchange(has_warned_, true)) return;
            Q_EMIT files_->session().problem("Unsaved work would not survive a crash. " + qt(message_of(error)));
        }
    });
}

void Recovery::offer_abandoned_draft() {
    Q_EMIT files_->offer_withdrawn(recovery_offer);
    offered_ = Draft::claim_abandoned(home_);
    if (!offered_) return;
    fs::path path;
    std::string on_disk;
    try {
        path = offered_->project_path();
        on_disk = offered_->project_on_disk();
    } catch (const InputError&) {
        path.clear();  // Restoring it will say what is wrong, and it can be discarded.
    }
    const auto discard = [this] {
        offered_->discard();
        offer_abandoned_draft();
    };
    const auto restore = [this, path, on_disk, discard] {
        files_->open_unsaved([draft = offered_] { return draft->restore(); }, path,
                             [this, on_disk, discard, draft = offered_] {
                                 files_->expect_on_disk(on_disk);
                                 // The old draft goes only once the new one is written.
                                 pool_.waitForDone();
                                 keep_draft();
                                 pool_.waitForDone();
                                 if (draft == offered_ && !has_warned_) discard();
                             });
    };
    Q_EMIT files_->offered({recovery_offer,
                            qt(fmt::format("passlens ended with unsaved work{}.",
                                           path.empty() ? "" : fmt::format(" on \"{}\"", path.string()))),
                            {{"Restore", restore}, {"Discard", discard}}});
}

}  // namespace passlens
