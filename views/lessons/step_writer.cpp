#include "lessons/step_writer.hpp"

#include "lessons/claims.hpp"
#include "lessons/lesson_file.hpp"
#include "projects/project_file.hpp"
#include "projects/toml_table.hpp"
#include "system/text_file.hpp"

namespace passlens {
namespace {

std::string staging_text(const Staging& staging) {
    const View& view = staging.view;
    std::string text = fmt::format("panel = \"{}\"\nview = \"{}\"\nagainst = \"{}\"\ngroups = {}\nmarks = {}\n",
                                   name_of(staging.exhibit), name_of(view.arrangement), name_of(view.baseline),
                                   view.shows_groups, view.marks != 0);
    if (view.look.exposure != 0) text += fmt::format("exposure = {}\n", view.look.exposure);
    if (const Look& look = view.look; look.black < look.white && (look.black != 0 || look.white != 1))
        text += fmt::format("levels = [{}, {}]\n", look.black, look.white);
    if (view.picked) text += fmt::format("pixel = [{}, {}]\n", view.picked->x, view.picked->y);
    if (const auto& part = view.framed)
        text += fmt::format("zoom = [{}, {}, {}, {}]\n", part->x, part->y, part->width, part->height);
    if (staging.frame != INT_MAX) text += fmt::format("pass = {}\n", staging.frame);
    if (staging.order != Order())
        text += fmt::format("schedule = \"{}\"\nseed = {}\nresident = {}\n", name_of(staging.order.schedule),
                            staging.order.seed, staging.order.resident_groups);
    return text;
}

}  // namespace

StepDraft::StepDraft(const Viewpoint& viewpoint, std::optional<cv::Rect> framed)
    : document(viewpoint.bench().document()) {
    const Workbench& bench = viewpoint.bench();
    Staging& staging = version.staging;
    staging = {.view = viewpoint.view(),
               .order = bench.order(),
               .frame = bench.frame() < bench.last_frame() ? bench.frame() : INT_MAX};
    staging.exhibit = staging.view.picked ? Exhibit::pixel : exhibits_of(bench.project()).front();
    staging.view.framed = framed;
    if (staging.view.baseline == Baseline::pinned) staging.view.baseline = Baseline::reference;
    // A step is replayed, and a device's luck need not repeat there.
    const bool repeats =
        !bench.diagnosis().on_device || (bench.diagnosis().check && !bench.diagnosis().check->has_faults());
    // The reason for a refusal names a file that is about to move.
    if (bench.is_settled() && repeats && !bench.program()) version.claims = outcome_of(bench, false);
}

void append_step(const fs::path& lesson, const StepDraft& draft) {
    if (!is_course(lesson) || fs::is_directory(lesson)) throw InputError("A lesson's name ends in {}.", lesson_ending);
    const bool exists = fs::exists(lesson);
    std::string text = exists ? read_text_file(lesson, "lesson")
                              : fmt::format("format = 1\ntitle = {}\n", toml_string(lesson.stem().string()));
    const size_t number = exists ? read_course(lesson).lessons[0].steps.size() + 1 : 1;

    Document copy = draft.document;
    copy.kernel_on_disk.reset();
    if (!copy.project.image.starts_with(sample_prefix)) {
        // The picture is saved beside the step, as a pasted one is, so how its file was read no longer applies.
        copy.project.image.clear();
        copy.project.raw.reset();
        copy.project.page = 1;
    }
    const fs::path project = unused_path(
        fs::path(lesson).replace_filename(fmt::format("{}-step{}{}", lesson.stem().string(), number, project_ending)));
    save_project(copy, project);

    const Version& version = draft.version;
    text += "\n[[step]]\n";
    for (const auto& [key, words] : {std::pair("title", version.title),
                                     {"project", project.filename().string()},
                                     {"question", version.question},
                                     {"answer", version.answer},
                                     {"notes", draft.notes}})
        text += fmt::format("{} = {}\n", key, toml_string(words));
    std::vector<std::string> claims;
    std::ranges::transform(version.claims, std::back_inserter(claims), toml_string);
    write_text_file(lesson,
                    fmt::format("{}expect = [{}]\n{}", text, fmt::join(claims, ", "), staging_text(version.staging)));
}

}  // namespace passlens
