#pragma once

#include <QObject>
#include <set>

#include "live/history.hpp"
#include "live/kernel_live.hpp"
#include "live/live.hpp"
#include "qt/worker_context.hpp"

namespace passlens {

/// The document with its history, where it runs, the chosen frame, and the latest results.
/// Panels edit it and follow its signals; they know nothing of each other.
class Session : public QObject {
    Q_OBJECT

public:
    explicit Session(std::string device);

    const Document& document() const { return history_.now(); }
    const Project& project() const { return document().project; }
    const History<Document>& history() const { return history_; }

    /// Starts a new history.
    void open(Document document, const std::string& entry = {});
    /// An edit that is not valid is reported and changes nothing. Edits of one `gesture` undo as one.
    bool edit(const std::function<void(Document&)>& change, const std::string& gesture = {});
    bool edit_stage(const std::function<void(Stage&)>& change, const std::string& gesture = {});
    bool edit_kernel(const std::function<void(KernelSpec&)>& change);
    void undo();
    void redo();
    /// For what is no edit, such as a file's new name: changes every step of the history, and computes nothing.
    void amend(const std::function<void(Document&)>& change);
    /// Gives every step that has this picture a newer version of it, as a video or a changed file does.
    void replace_picture(const std::shared_ptr<const Picture>& old_picture,
                         const std::shared_ptr<const Picture>& new_picture);

    int stage_index() const { return std::min<int>(stage_index_, project().stages.size() - 1); }
    /// Null if there is none.
    const Stage* stage() const { return stage_index() < 0 ? nullptr : &project().stages[stage_index()]; }
    void select_stage(int index);

    int frame() const { return std::min(frame_, last_frame()); }
    int last_frame() const { return has_kernel() ? kernel_frames_ : chain_.last_frame(); }
    const Chain& chain() const { return chain_; }
    void show_frame(int frame);

    const std::string& device() const { return device_; }
    void set_device(std::string device);
    void stop();

    const Snapshot& results() const { return results_; }
    /// Whether the results answer the newest edit.
    bool is_current() const { return results_.request == request_ && request_ > 0; }
    bool is_settled() const;
    void want_thumbnails(int first, int last) { live_.want_thumbnails(first, last); }

    bool has_kernel() const { return project().kernel.has_value(); }
    /// Of the newest edit, as far as it has come.
    const Diagnosis& diagnosis() const { return diagnosis_; }
    /// Guesses the launch of this kernel of the file afresh.
    void guess_launch(const std::string& entry);
    const Order& order() const { return order_; }
    void set_order(const Order& order);
    /// A kernel from a file runs on a device only once the user has allowed it.
    bool is_trusted() const;
    void trust_kernel();
    bool runs_on_device() const { return wants_device_ && is_trusted() && !Source{project().kernel->file}.is_cuda(); }
    void set_wants_device(bool wanted);
    /// Of the frame on screen.
    void explain(std::optional<cv::Point> pixel);
    void run_many_times();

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
    void wake();
    void take_results();
    void take_diagnosis();

    History<Document> history_;
    Chain chain_;
    int stage_index_ = 0;
    int frame_ = INT_MAX;
    int kernel_frames_ = 1;
    std::string device_;
    std::string entry_;
    Order order_;
    bool wants_device_ = true;
    std::set<std::string> trusted_files_;
    uint64_t request_ = 0;
    std::atomic<bool> results_waiting_ = false;
    WorkerContext worker_context_;
    Live live_;
    KernelLive kernel_live_;
    Diagnosis diagnosis_;
    Snapshot results_;  ///< After live_, so that it lets go of shared textures first.
};

}  // namespace passlens
