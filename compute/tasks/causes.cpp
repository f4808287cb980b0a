#include "tasks/causes.hpp"

#include "findings/finding_text.hpp"
#include "tasks/check.hpp"

namespace passlens {
namespace {

/// The verdict stands whatever becomes of this replay.
Replay check_within(Task task, const Diff& diff, double seconds) {
    if (!task.kernel && (task.document.project.strategy != Strategy::one_launch || diff.files.result)) return {};
    task.control = within_seconds(task.control, seconds);
    try {
        return check_task(task, task.venue.order.value_or(Order())).replay;
    } catch (const Incomplete& error) {
        return {.unfinished = error.what(), .ran_out_of_time = true};
    }
}

/// Faults go before "partial", which only says where the picture is wrong.
std::vector<LikelyCause> ranked(const std::vector<Cause>& mistakes, const std::vector<Finding>& findings) {
    std::vector<LikelyCause> causes;
    for (const Cause& mistake : mistakes) causes.push_back({mistake});
    auto position = std::ranges::find(causes, "partial", &Cause::kind);
    for (size_t index = 0; index < findings.size(); ++index) {
        const Finding& finding = findings[index];
        if (!finding.is_fault()) continue;
        const std::string line = finding.place.line > 0 ? fmt::format("Line {}: ", finding.place.line) : "";
        const Cause fault{std::string(name_of(finding.kind)), line + describe(finding).message()};
        position = causes.insert(position, LikelyCause{fault, index}) + 1;
    }
    return causes;
}

}  // namespace

LikelyCauses causes_of(const Task& task, const Diff& diff, double seconds, const Replay* check) {
    if (diff.comparison.verdict.agreement != Agreement::differs) return {};
    // Twice as long, since it compiles first, and a fault with its line is the best cause of all.
    const Replay own_check = check ? Replay() : check_within(task, diff, 2 * seconds);
    const Replay& checked = check ? *check : own_check;
    CauseSearch search;
    if (!diff.files.expected && (!task.kernel || task.kernel->is_defined_by_stages()))
        search = search_causes(task.input.pixels(), task.document.project.stages,
                               converted_like(task.input.pixels(), diff.picture), within_seconds(task.control, seconds),
                               diff.comparison.right);
    if (checked.ran_out_of_time) search.untried.emplace_back("the rest of the replay");
    return {ranked(search.causes, checked.findings), search.untried, checked.ran_out_of_time ? "" : checked.unfinished};
}

}  // namespace passlens
