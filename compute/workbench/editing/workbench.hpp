#pragma once

#include <atomic>
#include <set>

#include "editing/history.hpp"
#include "background/kernel_live.hpp"
#include "background/live.hpp"

namespace passlens {

/// What a workbench asks of its toolkit, and tells it.
struct WorkbenchEvents {
    /// From any thread: call take_results() soon, on the workbench's own.
    std::function<void()> wake = [] {};
    std::function<bool(bool current)> use_gl_context;  ///< As in LiveOptions.
    std::function<void()> document_changed = [] {};
    std::function<void()> frame_changed = [] {};
    std::function<void()> results_changed = [] {};
    std::function<void(const std::string&)> problem = [](const std::string&) {};
    std::function<void()> problem_solved = [] {};
};

/// What the status line says.
struct Headline {
    std::optional<Agreement> agreement;  ///< Empty while there is no verdict.
    std::string text;

    /// With a symbol, so that colour is not the only sign.
    std::string marked() const;
};

/// The document with its history, where it runs, the chosen frame, and the latest results: all that the window and
/// the presenter edit and show.
class Workbench {
public:
    Workbench(std::string device, WorkbenchEvents events, size_t memory_budget = usual_memory_budget);

    void take_results();

    const Document& document() const { return history_.now(); }
    const Project& project() const { return document().project; }
    const History<Document>& history() const { return history_; }

    /// Starts a new history.
    void open(Document document, const std::string& entry = {});
    /// The same for a lesson's step, whose results are withheld. A kernel that is not `trusted` is treated as one from
    /// a file, although it has none.
    void pose(Document document, const Order& order, bool on_device, bool trusted);
    bool is_posed() const { return is_posed_; }
    /// Withheld results are worked out but look as if there were none, so that no panel can give them away.
    bool is_withheld() const { return withheld_; }
    void withhold(bool withheld);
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
    Headline headline() const;
    /// The part of the image that is in sight, which later edits show first.
    void set_visible(const cv::Rect& part) { visible_ = part; }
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

private:
    Chain applied_chain();
    void changed();
    void submit();
    void wake();
    void start(Document document, const std::string& entry);
    void show_input_alone();
    void take_diagnosis();

    WorkbenchEvents events_;
    History<Document> history_;
    Chain chain_;
    std::weak_ptr<const Picture> scanned_;  ///< So that an edit does not look through the pixels again.
    bool is_transparent_ = false;
    int stage_index_ = 0;
    int frame_ = INT_MAX;
    int kernel_frames_ = 1;
    std::string device_;
    std::string entry_;
    std::optional<cv::Rect> visible_;
    Order order_;
    bool wants_device_ = true;
    std::set<std::string> trusted_files_;
    uint64_t request_ = 0;
    std::atomic<bool> results_waiting_ = false;
    bool withheld_ = false;
    bool is_posed_ = false;
    bool is_foreign_ = false;
    Live live_;
    KernelLive kernel_live_;
    Diagnosis diagnosis_;
    Snapshot results_;  ///< After live_, so that it lets go of shared textures first.
};

}  // namespace passlens
