#include "editing/workbench.hpp"

namespace passlens {

Workbench::Workbench(std::string device, WorkbenchEvents events, size_t memory_budget)
    : Editor({.changed = [this] { follow_edit(); },
              .stayed =
                  [this] {
                      if (results().error.empty()) events_.problem_solved();
                  },
              .refused = [this](const std::string& message) { events_.problem(message); },
              .stage_selected = [this] { events_.document_changed(); }}),
      events_(std::move(events)),
      brief_{.device = std::move(device)},
      filter_runner_(
          {.on_change = [this] { wake(); }, .use_gl_context = events_.use_gl_context, .memory_budget = memory_budget}),
      kernel_runner_([this] { wake(); }) {
    runner_->collect(brief_, outcome_);
}

void Workbench::wake() {
    if (!results_waiting_.exchange(true)) events_.wake();
}

void Workbench::open(Document document, const std::string& entry) {
    if (std::exchange(is_posed_, false)) wants_device_ = true;
    // What was hidden must not stand in for the new document's picture.
    if (stand_in_) outcome_.snapshot = std::exchange(stand_in_, std::nullopt)->snapshot;
    trust_ = Trust();
    brief_.program.reset();
    brief_.foreign_picture.reset();
    brief_.entry = entry;
    brief_.frame = INT_MAX;
    start_on(std::move(document));
}

void Workbench::pose(Document document, const Order& order, bool on_device, bool trusted, int frame,
                     std::optional<LessonProgram> program) {
    brief_.program = std::move(program);
    brief_.foreign_picture.reset();
    is_posed_ = true;
    wants_device_ = on_device;
    trust_ = Trust(!trusted);
    brief_.entry.clear();
    brief_.frame = INT_MAX;
    brief_.order = order;
    // Nor may the last step's picture stand in for one that this step fails to make.
    outcome_.snapshot = {.request = brief_.request, .input = document.input()};
    stand_in_.emplace();
    events_.results_withdrawn();
    start_on(std::move(document));
    if (outcome_.chain) return show_frame(frame);
    // A kernel's passes are not counted yet, so show_frame would take any of them for the last.
    brief_.frame = frame;
    events_.frame_changed();
}

void Workbench::withhold(bool hidden) {
    if (is_withheld() == hidden) return;
    stand_in_.reset();
    if (hidden) {
        stand_in_.emplace();
        events_.results_withdrawn();
    }
    take_results();
    events_.document_changed();
}

void Workbench::replace_picture(const std::shared_ptr<const Picture>& old_picture,
                                const std::shared_ptr<const Picture>& new_picture) {
    amend([&, old = old_picture](Document& each) {
        if (each.picture == old) each.picture = new_picture;
    });
    submit();
}

const Diagnosis& Workbench::diagnosis() const {
    static const Diagnosis none;
    return outcome().diagnosis ? *outcome().diagnosis : none;
}

void Workbench::stop() {
    runner_->stop();
    take_results();
}

void Workbench::show_frame(int frame) {
    const int before = this->frame();
    brief_.frame = frame >= last_frame() ? INT_MAX : std::max(frame, 0);
    if (this->frame() == before) return;
    runner_->turn_to_frame(document(), brief_, outcome_);
    announce();
    events_.frame_changed();
}

void Workbench::explain(std::optional<cv::Point> pixel) {
    runner_->explain(brief_.frame, pixel);
    collect();
}

void Workbench::set_device(std::string device) {
    brief_.device = std::move(device);
    events_.problem_solved();
    submit();
}

void Workbench::set_order(const Order& order) {
    if (std::exchange(brief_.order, order) != order) submit();
}

void Workbench::guess_launch(const std::string& entry) {
    brief_.entry = entry;
    edit_kernel([](KernelSpec& kernel) { kernel.launches.clear(); });
}

void Workbench::set_wants_device(bool wanted) {
    wants_device_ = wanted;
    submit();
}

void Workbench::run_many_times() {
    if (!is_trusted()) return;
    runner_->run_many_times();
    collect();
}

void Workbench::allow_program() {
    if (!brief_.program) return;
    brief_.program->is_allowed = true;
    submit();
}

void Workbench::judge_foreign_picture(std::optional<std::string> file) {
    // The file's picture must not stand in for the document's own.
    if (std::exchange(brief_.foreign_picture, std::move(file)))
        outcome_.snapshot = {.request = brief_.request, .input = document().input()};
    events_.results_withdrawn();
    follow_edit();
}

void Workbench::follow_edit() {
    submit();
    events_.problem_solved();
    events_.document_changed();
    events_.frame_changed();
}

void Workbench::choose_runner() {
    Runner* wanted = project().kernel ? static_cast<Runner*>(&kernel_runner_) : &filter_runner_;
    if (brief_.program) wanted = &program_runner_;
    if (brief_.foreign_picture) wanted = &foreign_runner_;
    if (wanted == runner_) return;
    std::exchange(runner_, wanted)->stop();
    outcome_ = {.snapshot = std::move(outcome_.snapshot)};
    brief_.frame = INT_MAX;
}

void Workbench::submit() {
    if (!document().picture) return;
    if (project().kernel) brief_.program.reset();
    choose_runner();
    brief_.on_device = runs_on_device();
    runner_->submit(document(), brief_, outcome_);
    announce();
}

void Workbench::collect() {
    runner_->collect(brief_, outcome_);
    announce();
}

void Workbench::take_results() {
    results_waiting_ = false;
    collect();
    if (is_current() && !results().error.empty()) events_.problem(results().error);
}

void Workbench::announce() {
    const bool has_new_launch =
        outcome_.diagnosis && outcome_.diagnosis->guessed && adopt_guess(*outcome_.diagnosis->guessed);
    if (stand_in_) {
        const Snapshot& shown = stand_in_->snapshot;
        stand_in_ =
            withheld(outcome_, brief_.request, shown.request == brief_.request ? shown.input : document().input());
    }
    if (has_new_launch) events_.document_changed();
    if (std::exchange(announced_last_frame_, last_frame()) != last_frame()) events_.frame_changed();
    events_.results_changed();
}

}  // namespace passlens
