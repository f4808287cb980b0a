#include "live/diagnosis.hpp"

#include "base/text.hpp"
#include "launch/finding_text.hpp"

namespace passlens {

std::string Variation::sentence() const {
    if (distinct == 1)
        return fmt::format("All {} runs on the device gave the same picture. That alone does not rule out a race.",
                           runs);
    return fmt::format("{} runs on the device gave {} different pictures; {} vary.", runs, distinct,
                       counted(cv::countNonZero(varying), "pixel"));
}

Snapshot Diagnosis::snapshot(int frame) const {
    Snapshot shown{.request = request,
                   .frame = frame,
                   .display = {.why_copied = "a user's kernel runs in a process of its own"},
                   .thumbnails = thumbnails,
                   .devices = devices};
    if (!kernel || picture.empty()) return shown;
    shown.input = kernel->input;
    shown.computed_by = computed_by;
    if (frame >= last_frame()) {
        shown.title = on_device ? "Real device, result" : "Replay, result";
        shown.pixels = picture;
        shown.comparison = comparison;
        shown.seconds_in_all = seconds;
        if (kernel->document.project.stages.empty()) shown.reference_by = "replay, schedule lockstep";
    } else if (frame == 0) {
        shown.title = "Input";
        shown.computed_by = "the host";
        shown.pixels = kernel->input;
        shown.comparison = judge_against(shown.pixels, shown.pixels, false);
        shown.reference_by = "the host";
    } else {
        const Story::Frame& pass = story->frames()[frame - 1];
        shown.title = fmt::format("Replay, pass {} (in {})", frame, kernel->job.buffers[pass.buffer].name);
        shown.computed_by = replay_title(story->order());
        shown.pixels = pass.picture;
        shown.comparison = judge_against(pass.intended, pass.picture, false);
        shown.reference_by = "replay, schedule lockstep";
    }
    return shown;
}

std::pair<Agreement, std::string> Diagnosis::headline(const Snapshot& shown) const {
    const std::string checked = check ? summary_of(*check) : "";
    if (!shown.comparison || shown.request != request)
        return {Agreement::differs, checked.empty() ? error.substr(0, error.find('\n')) : checked};
    const Verdict& verdict = shown.comparison->verdict;
    if (check && check->verdict() != "clean" && verdict.agreement != Agreement::differs)
        return {Agreement::differs,
                checked + (shown.frame == 0 ? "" : " This picture happened to match the reference.")};
    return {verdict.agreement, verdict.sentence() + " " + checked};
}

}  // namespace passlens
