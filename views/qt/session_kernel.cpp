// The part of the session that concerns a user's own kernel.
#include "qt/session.hpp"

namespace passlens {

bool Session::edit_kernel(const std::function<void(KernelSpec&)>& change) {
    return has_kernel() && edit([&](Document& edited) { change(*edited.project.kernel); });
}

void Session::guess_launch(const std::string& entry) {
    entry_ = entry;
    edit_kernel([](KernelSpec& kernel) { kernel.launches.clear(); });
}

void Session::set_order(const Order& order) {
    if (std::exchange(order_, order) != order) submit();
}

bool Session::is_trusted() const {
    return has_kernel() && (!document().kernel_on_disk || trusted_files_.contains(project().kernel->file));
}

void Session::trust_kernel() {
    if (has_kernel()) trusted_files_.insert(project().kernel->file);
}

void Session::set_wants_device(bool wanted) {
    wants_device_ = wanted;
    submit();
}

void Session::explain(std::optional<cv::Point> pixel) {
    if (!has_kernel()) return;
    kernel_live_.explain(frame_, pixel);
    take_diagnosis();
}

void Session::run_many_times() {
    if (!is_trusted()) return;
    kernel_live_.run_many_times();
    take_diagnosis();
}

void Session::take_diagnosis() {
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
        });
        chain_ = Chain(project().stages);
        Q_EMIT document_changed();
    }

    // The filmstrip keeps its length until the new one is known, so that the chosen pass stays chosen.
    const int frames = diagnosis_.story || diagnosis_.jobs == 0 ? diagnosis_.last_frame() : kernel_frames_;
    if (std::exchange(kernel_frames_, frames) != frames) Q_EMIT frame_changed();
    const bool has_frame = !diagnosis_.picture.empty() && (diagnosis_.story || frame() == last_frame() || frame() == 0);
    if (has_frame) results_ = diagnosis_.snapshot(frame() == last_frame() ? diagnosis_.last_frame() : frame());
    if (!has_frame && diagnosis_.jobs == 0) {
        if (results_.input.empty() && diagnosis_.kernel) results_.input = diagnosis_.kernel->input;
        results_.request = request_;
        results_.outdated = true;
        results_.comparison.reset();
    }
    Q_EMIT results_changed();
}

}  // namespace passlens
