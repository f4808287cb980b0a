#include "editing/workbench.hpp"

#include "filter/alpha.hpp"

namespace passlens {

std::string Headline::marked() const {
    constexpr const char* symbols[] = {"✓ ", "≈ ", "✗ ", "? "};
    static_assert(std::size(symbols) == std::size(Names<Agreement>::words));
    return agreement ? symbols[static_cast<size_t>(*agreement)] + text : text;
}

Workbench::Workbench(std::string device, WorkbenchEvents events, size_t memory_budget)
    : events_(std::move(events)),
      device_(std::move(device)),
      live_(
          {.on_change = [this] { wake(); }, .use_gl_context = events_.use_gl_context, .memory_budget = memory_budget}),
      kernel_live_([this] { wake(); }) {}

void Workbench::wake() {
    if (!results_waiting_.exchange(true)) events_.wake();
}

void Workbench::open(Document document, const std::string& entry) {
    withheld_ = is_foreign_ = false;
    if (std::exchange(is_posed_, false)) wants_device_ = true;
    start(std::move(document), entry);
}

void Workbench::pose(Document document, const Order& order, bool on_device, bool trusted) {
    withheld_ = is_posed_ = true;
    is_foreign_ = !trusted;
    order_ = order;
    wants_device_ = on_device;
    start(std::move(document), {});
}

void Workbench::withhold(bool withheld) {
    if (std::exchange(withheld_, withheld) == withheld) return;
    results_.withheld = false;
    results_.request = 0;
    take_results();
    events_.document_changed();
}

void Workbench::show_input_alone() {
    if (!results_.withheld || results_.request != request_)
        results_ = {.request = request_, .input = document().input(), .withheld = true};
    events_.results_changed();
}

void Workbench::start(Document document, const std::string& entry) {
    history_ = History(std::move(document));
    entry_ = entry;
    trusted_files_.clear();
    stage_index_ = 0;
    frame_ = INT_MAX;
    changed();
}

bool Workbench::edit(const std::function<void(Document&)>& change, const std::string& gesture) {
    Document edited = document();
    try {
        change(edited);
        validate(edited.project.stages);
    } catch (const InputError& error) {
        events_.problem(error.what());
        return false;
    }
    if (edited == document()) {
        if (results_.error.empty()) events_.problem_solved();
        return true;
    }
    history_.push(std::move(edited), gesture);
    changed();
    return true;
}

bool Workbench::edit_stage(const std::function<void(Stage&)>& change, const std::string& gesture) {
    return stage() && edit([&](Document& edited) { change(edited.project.stages[stage_index()]); }, gesture);
}

void Workbench::undo() {
    history_.undo();
    changed();
}

void Workbench::redo() {
    history_.redo();
    changed();
}

void Workbench::amend(const std::function<void(Document&)>& change) {
    history_.amend_all(change);
}

void Workbench::replace_picture(const std::shared_ptr<const Picture>& old_picture,
                                const std::shared_ptr<const Picture>& new_picture) {
    amend([&, old = old_picture](Document& each) {
        if (each.picture == old) each.picture = new_picture;
    });
    chain_ = applied_chain();
    submit();
}

void Workbench::select_stage(int index) {
    if (index < 0 || index == stage_index()) return;
    stage_index_ = index;
    events_.document_changed();
}

void Workbench::show_frame(int frame) {
    const int before = this->frame();
    frame_ = frame >= last_frame() ? INT_MAX : std::max(frame, 0);
    if (this->frame() == before) return;
    if (has_kernel())
        take_diagnosis();
    else
        submit();
    events_.frame_changed();
}

void Workbench::set_device(std::string device) {
    device_ = std::move(device);
    events_.problem_solved();
    submit();
}

Chain Workbench::applied_chain() {
    const auto& picture = document().picture;
    if (std::exchange(scanned_, picture).lock() != picture)
        is_transparent_ = picture && has_transparency(picture->pixels);
    const bool has_alpha = project().channels == Channels::keep || project().channels == Channels::rgba;
    return Chain(project().stages, is_transparent_ && has_alpha && !has_kernel() && can_weigh(project().strategy));
}

void Workbench::changed() {
    const int old_last = last_frame();
    const Chain before = std::exchange(chain_, applied_chain());
    // An edit must show, so a frame that it cannot touch gives way to the last one.
    if (last_frame() != old_last || (!has_kernel() && chain_ != before && frame_ <= chain_.last_shared_frame(before)))
        frame_ = INT_MAX;
    submit();
    events_.problem_solved();
    events_.document_changed();
    events_.frame_changed();
}

bool Workbench::is_settled() const {
    return withheld_ || (has_kernel() ? diagnosis_.jobs == 0 : is_current() && results_.is_settled());
}

Headline Workbench::headline() const {
    if (withheld_) return {.text = "Predict first. The result is hidden."};
    Headline said{.text = !is_current()            ? "Filtering…"
                          : results_.error.empty() ? "Comparing with the reference…"
                                                   : "No result."};
    if (is_current() && results_.comparison)
        said = {results_.comparison->verdict.agreement, results_.comparison->verdict.sentence()};
    if (!has_kernel()) return said;
    // A picture that matches is no verdict on a kernel until the replay has looked for races.
    if (!diagnosis_.check && diagnosis_.jobs > 0 && said.agreement != Agreement::differs &&
        said.agreement != Agreement::incomplete)
        return {.text = said.agreement ? "The picture matches. Checking for races…" : said.text};
    std::tie(said.agreement, said.text) = diagnosis_.headline(results_);
    return said;
}

void Workbench::stop() {
    if (has_kernel())
        kernel_live_.stop();
    else
        live_.stop();
    take_results();
}

void Workbench::submit() {
    if (!document().picture) return;
    ++request_;
    if (has_kernel()) {
        live_.stop();
        kernel_live_.submit({document(), entry_, device_, runs_on_device(), order_}, request_);
        return take_diagnosis();
    }
    kernel_live_.stop();
    diagnosis_ = {};
    live_.submit({document(), device_, frame(), visible_}, request_);
    if (withheld_) return show_input_alone();
    live_.await_quick_picture(request_);
    if (Snapshot latest = live_.snapshot(); latest.request == request_ && latest.error.empty())
        results_ = std::move(latest);
    events_.results_changed();
}

void Workbench::take_results() {
    results_waiting_ = false;
    if (has_kernel()) return take_diagnosis();
    if (withheld_) return show_input_alone();
    // What is on screen stays until there is something newer.
    if (Snapshot latest = live_.snapshot(); latest.request >= results_.request) results_ = std::move(latest);
    if (is_current() && !results_.error.empty()) events_.problem(results_.error);
    events_.results_changed();
}

}  // namespace passlens
