// The part of the workbench that concerns a user's own kernel.
#include "editing/workbench.hpp"

namespace passlens {

bool Workbench::edit_kernel(const std::function<void(KernelSpec&)>& change) {
    return has_kernel() && edit([&](Document& edited) { change(*edited.project.kernel); });
}

void Workbench::guess_launch(const std::string& entry) {
    entry_ = entry;
    edit_kernel([](KernelSpec& kernel) { kernel.launches.clear(); });
}

void Workbench::set_order(const Order& order) {
    if (std::exchange(order_, order) != order) submit();
}

bool Workbench::is_trusted() const {
    return has_kernel() &&
           (!(document().kernel_on_disk || is_foreign_) || trusted_files_.contains(project().kernel->file));
}

void Workbench::trust_kernel() {
    if (has_kernel()) trusted_files_.insert(project().kernel->file);
}

void Workbench::set_wants_device(bool wanted) {
    wants_device_ = wanted;
    submit();
}

void Workbench::explain(std::optional<cv::Point> pixel) {
    if (!has_kernel()) return;
    kernel_live_.explain(frame_, pixel);
    take_diagnosis();
}

void Workbench::run_many_times() {
    if (!is_trusted()) return;
    kernel_live_.run_many_times();
    take_diagnosis();
}

void Workbench::take_diagnosis() {
    diagnosis_ = kernel_live_.diagnosis();
    if (const auto& guessed = diagnosis_.guessed;
        guessed && (guessed->project != project() || guessed->guess != document().guess) &&
        (project().kernel->launches.empty() || project().kernel == document().guess)) {
        history_.amend_now([&](Document& now) {
            const std::string file = now.project.kernel->file;  // It may have been saved in the meantime.
            const std::string image = now.project.image;
            now.project = guessed->project;
            now.project.image = image;
            now.project.kernel->file = file;
            now.guess = now.project.kernel;
            now.guessed_channels = guessed->guessed_channels;
            now.guessed_depth = guessed->guessed_depth;
        });
        chain_ = Chain(project().stages);
        events_.document_changed();
    }

    if (withheld_) {
        diagnosis_ = {.request = request_, .inspection = {.kernels = diagnosis_.inspection.kernels}};
        if (std::exchange(kernel_frames_, 1) != 1) events_.frame_changed();
        return show_input_alone();
    }

    // The filmstrip keeps its length until the new one is known, so that the chosen pass stays chosen.
    const int frames = diagnosis_.story || diagnosis_.jobs == 0 ? diagnosis_.last_frame() : kernel_frames_;
    if (std::exchange(kernel_frames_, frames) != frames) events_.frame_changed();
    const bool has_frame = !diagnosis_.picture.empty() && (diagnosis_.story || frame() == last_frame() || frame() == 0);
    if (has_frame) results_ = diagnosis_.snapshot(frame() == last_frame() ? diagnosis_.last_frame() : frame());
    if (!has_frame && diagnosis_.jobs == 0) {
        if (results_.input.empty() && diagnosis_.kernel) results_.input = diagnosis_.kernel->input;
        results_.request = request_;
        results_.outdated = true;
        results_.comparison.reset();
    }
    events_.results_changed();
}

}  // namespace passlens
