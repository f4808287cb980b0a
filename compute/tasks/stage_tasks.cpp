#include "tasks/stage_tasks.hpp"

#include "filter/samples.hpp"

namespace passlens {

void export_stages(const Project& project, ExportTarget target, const fs::path& folder) {
    if (project.kernel && project.stages.empty())
        throw InputError("Export writes a project's stages, and this one has none. Add --mask.");
    export_project(project.exported(), target, folder);
}

StageBench bench_stages(const Overrides& overrides, const std::string& device, const TaskEvents& events,
                        const TaskEvents::Text& add_line) {
    const Control control{.time_limit = overrides.time_limit};
    Document document = load_document(open_project(overrides, events));
    if (!overrides.file && overrides.images.empty())
        document.picture = std::make_shared<Picture>(sample_image("chart", {1920, 1080}));
    const auto jobs =
        overrides.names_stages() ? std::vector<BenchJob>{{"your filter", document.project.stages}} : standard_jobs();
    const DeviceInfo& chosen = choose_device(device);
    return {chosen.name, run_bench(chosen, document.input(), jobs, document.project.strategy, add_line, control)};
}

}  // namespace passlens
