#include "exports/exports.hpp"

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "exports/stage_plan.hpp"
#include "exports/stage_tables.hpp"
#include "system/text_file.hpp"

namespace passlens {
namespace {

/// Lists what was written, so that a later export can tell it from the user's own work.
constexpr auto manifest_name = ".passlens-export";

std::string manifest_line(const std::string& name, const std::string& text) {
    return fmt::format("{:016x} {}\n", std::hash<std::string>()(text), name);
}

/// Besides those that all C++ programs share.
std::vector<std::string> sources_of(ExportTarget target) {
    if (target == ExportTarget::opencl) return {"direct.cl", "separable.cl", "tiled.cl", "filter.cpp"};
    if (target == ExportTarget::cuda) return {"direct.cuh", "separable.cuh", "tiled.cuh", "frames.cuh", "filter.cu"};
    if (target == ExportTarget::openacc) return {"direct.hpp", "separable.hpp", "tiled.hpp", "filter.cpp"};
    return {"filter.cpp"};
}

}  // namespace

std::vector<ExportedFile> exported_files(const ExportedFilter& filter, ExportTarget target) {
    if (target == ExportTarget::numpy) return {{"image_filter.py", python_module(filter)}};
    const auto template_of = [](const std::string& name) {
        return std::string(embedded_file("resources/export/" + name));
    };
    const std::string own = fmt::format("{}/", name_of(target));
    std::vector<ExportedFile> files;
    for (const std::string& name : sources_of(target)) files.push_back({name, template_of(own + name)});
    const std::vector<StagePlan> plans = plan_stages(filter.stages, target);
    std::ranges::stable_partition(files, [&](const ExportedFile& file) {
        return std::ranges::any_of(plans,
                                   [&](const StagePlan& plan) { return file.name.starts_with(name_of(plan.method)); });
    });
    files.insert(
        files.end(),
        {{"stages.hpp", stages_header(filter, target)},
         {"pass.h", replaced(template_of("pass.h"), "#include \"borders.h\"\n", embedded_file("kernels/borders.h"))},
         {"main.cpp", template_of("main.cpp")},
         {"CMakeLists.txt", template_of("CMakeLists.txt.in") + template_of(own + "build.cmake")}});
    return files;
}

std::vector<std::string> export_reasons(const ExportedFilter& filter, ExportTarget target) {
    std::vector<std::string> reasons;
    for (const StagePlan& plan : plan_stages(filter.stages, target)) reasons.push_back(plan.reason);
    return reasons;
}

std::string_view export_usage(ExportTarget target) {
    return target == ExportTarget::numpy ? "python3 image_filter.py IN OUT"
                                         : "cmake -B build && cmake --build build && build/filter IN OUT";
}

void export_project(const ExportedFilter& filter, ExportTarget target, const fs::path& folder) {
    const auto files = exported_files(filter, target);
    const std::string earlier =
        fs::exists(folder / manifest_name) ? read_text_file(folder / manifest_name, "list") : "";
    std::string manifest;
    for (const auto& [name, text] : files) {
        // An export that was cut short has left new files beside the old list.
        const std::string present = fs::exists(folder / name) ? read_file(folder / name, "file", 1 << 30) : text;
        if (present != text && earlier.find(manifest_line(name, present)) == std::string::npos)
            throw InputError("\"{}\" exists, and is not as an export left it. Choose another folder, or delete it.",
                             (folder / name).string());
        manifest += manifest_line(name, text);
    }
    make_folder(folder);
    for (const auto& [name, text] : files) write_file(folder / name, text);
    write_file(folder / manifest_name, manifest);
}

}  // namespace passlens
