#include "programs/verdict.hpp"

namespace passlens {
namespace {

void add_new(std::vector<std::string>& sentences, const std::vector<std::string>& more) {
    for (const std::string& sentence : more)
        if (std::ranges::count(sentences, sentence) == 0) sentences.push_back(sentence);
}

}  // namespace

std::string ProgramCheck::summary() const {
    int64_t faults = 0;
    int64_t notes = 0;
    for (const Replay& replay : replays)
        for (const Finding& finding : replay.findings) ++(finding.is_fault() ? faults : notes);
    return fmt::format("{}: {}{} in {}{}.",
                       has_faults()   ? "Faulty"
                       : gaps.empty() ? "Clean"
                                      : "Incomplete",
                       faults > 0 ? counted(faults, "fault") : "no fault",
                       notes > 0 ? " and " + counted(notes, "note") : "", counted(launches, "launch", "launches"),
                       !gaps.empty() ? ", as far as it could be checked"
                       : !has_faults() && device.agreement == Likeness::explainable
                           ? ", though the device's results differ"
                           : "");
}

ProgramCheck check_program(const ProgramRun& run, const Order& order, ReplayWorker& worker, const Control& control) {
    ProgramCheck check;
    for (const Recording& recording : run.processes) {
        check.launches += recording.launch_count();
        add_new(check.gaps, recording.unseen);
        add_new(check.remarks, recording.remarks);
        Replay& replay = check.replays.emplace_back();
        try {
            if (!recording.commands.empty()) replay = worker.replay(recording, {order}, control);
        } catch (const Error& error) {
            replay.unfinished = error.what();
        }
        if (!replay.unfinished.empty()) add_new(check.gaps, {replay.unfinished});
        // What could not be seen was taken from the device, so its agreeing means nothing.
        if (!recording.unseen.empty() && replay.device.agreement == Likeness::same) replay.device = {};
        if (replay.device.agreement > check.device.agreement) check.device = replay.device;
    }
    if (check.device.agreement == Likeness::different && !check.has_faults())
        check.gaps.push_back(check.device.sentence() +
                             " No fault explains that, so the replay may not have checked what the device ran.");
    else if (check.device.agreement != Likeness::not_compared)
        check.remarks.push_back(check.device.sentence());
    if (!run.exit_status) check.gaps.push_back(fmt::format("{} did not reach its end: {}.", run.name, run.ending));
    if (check.launches == 0 &&
        std::ranges::all_of(run.processes, [](const Recording& each) { return each.unseen.empty(); }))
        check.gaps.push_back(fmt::format(
            "{} launched no kernel that passlens could see. A CUDA program must be built with `passlens build`.",
            run.name));
    if (run.exit_status.value_or(0) != 0)
        check.remarks.push_back(fmt::format("{} exited with status {}.", run.name, *run.exit_status));
    return check;
}

}  // namespace passlens
