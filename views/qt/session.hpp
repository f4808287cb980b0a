#pragma once

#include <QObject>

#include "live/history.hpp"
#include "live/live.hpp"
#include "qt/worker_context.hpp"

namespace passlens {

/// What the window shows: the document with its history, the chosen device and frame, and the latest results.
/// Panels edit it and follow its signals; they know nothing of each other.
class Session : public QObject {
    Q_OBJECT

public:
    explicit Session(std::string device);

    const Document& document() const { return history_.now(); }
    const Project& project() const { return document().project; }
    const History<Document>& history() const { return history_; }

    /// Starts a new history.
    void open(Document document);
    /// An edit that is not valid is reported and changes nothing. Edits of one `gesture` undo as one.
    bool edit(const std::function<void(Document&)>& change, const std::string& gesture = {});
    bool edit_stage(const std::function<void(Stage&)>& change, const std::string& gesture = {});
    void undo();
    void redo();
    /// Records that a pasted picture now has a file.
    void name_picture(const Document& saved);

    int stage_index() const { return std::min<int>(stage_index_, project().stages.size() - 1); }
    /// Null if there is none.
    const Stage* stage() const { return stage_index() < 0 ? nullptr : &project().stages[stage_index()]; }
    void select_stage(int index);

    int frame() const { return std::min(frame_, last_frame()); }
    int last_frame() const { return chain_.last_frame(); }
    const Chain& chain() const { return chain_; }
    void show_frame(int frame);

    const std::string& device() const { return device_; }
    void set_device(std::string device);

    const Snapshot& results() const { return results_; }
    /// Whether the results answer the newest edit.
    bool is_current() const { return results_.request == request_ && request_ > 0; }
    bool is_settled() const { return is_current() && results_.is_settled(); }
    void want_thumbnails(int first, int last) { live_.want_thumbnails(first, last); }

Q_SIGNALS:
    void document_changed();
    void frame_changed();
    void results_changed();
    /// Something went wrong that the user must know of.
    void problem(const QString& message);
    void problem_solved();
    void note(const QString& message);

private:
    void changed();
    void submit();
    void take_results();

    History<Document> history_;
    Chain chain_;
    int stage_index_ = 0;
    int frame_ = INT_MAX;
    std::string device_;
    uint64_t request_ = 0;
    std::atomic<bool> results_waiting_ = false;
    WorkerContext worker_context_;
    Live live_;
    Snapshot results_;  ///< After live_, so that it lets go of shared textures first.
};

}  // namespace passlens
