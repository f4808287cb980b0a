#include "background/outcome.hpp"

namespace passlens {

bool Outcome::awaits_thumbnails(cv::Range frames) const {
    // Those of a diagnosis are there once it is settled.
    if (!chain || !snapshot.error.empty()) return false;
    for (int frame = frames.start; frame < frames.end; ++frame)
        if (!snapshot.thumbnails.contains(frame)) return true;
    return !is_current;
}

Outcome withheld(const Outcome& outcome, uint64_t request, const cv::Mat& input) {
    Outcome shown{.snapshot = {.request = request, .input = input},
                  .headline = {.text = "Predict first. The result is hidden."},
                  .last_frame = outcome.chain ? outcome.last_frame : 1,
                  .ends_in_read_back = outcome.ends_in_read_back,
                  .is_current = true,
                  .is_drawn = true,
                  .is_settled = true};
    if (outcome.diagnosis) {
        shown.diagnosis.emplace().request = request;
        shown.diagnosis->inspection.kernels = outcome.diagnosis->inspection.kernels;
    }
    return shown;
}

}  // namespace passlens
