#include "tasks/overrides.hpp"

#include "tasks/kernel_overrides.hpp"
#include "tasks/open.hpp"

namespace passlens {
namespace {

std::optional<FileRole> file_role(const Overrides& overrides) {
    if (!overrides.file) return std::nullopt;
    const FileRole role = role_of(*overrides.file);
    // A table of numbers is an image too, and is taken for one where the rest names a filter for it.
    const bool is_filtered = overrides.mask || (overrides.kernel && overrides.images.empty());
    return role == FileRole::mask && is_filtered ? FileRole::picture : role;
}

void override_picture(const Overrides& overrides, Project& project) {
    if (overrides.file_is_picture() && !overrides.images.empty())
        throw InputError("\"{}\" and --image both name an image. Give one.", *overrides.file);
    if (overrides.images.size() > 1) throw InputError("Only run takes several images.");
    if (!overrides.images.empty()) {
        project.image = image_name(overrides.images[0]);
        project.page = 1;
    }
    project.page = overrides.page.value_or(project.page);
    if (overrides.raw) project.raw = overrides.raw;
    project.light = overrides.light.value_or(project.light);
    if (overrides.luminance_only) project.luminance_only = true;
    project.channels = overrides.channels.value_or(project.channels);
    project.depth = overrides.depth.value_or(project.depth);
    if (overrides.channels) project.keeps_channels = project.channels == Channels::keep;
    if (overrides.depth) project.keeps_depth = project.depth == Depth::keep;
}

/// A mask that says nothing of a divisor or bias leaves the project's "auto" and bias as they are.
void override_mask(const MaskReading& reading, Project& project, const TaskEvents& events) {
    if (project.stages.size() > 1)
        throw InputError("The project has {} stages, so --mask is ambiguous. Edit the project's masks.",
                         project.stages.size());
    if (reading.is_doubtful) events.note(reading.account());
    project.stages.resize(1);
    Stage& stage = project.stages[0];
    const Stage before = stage;
    reading.apply_to(stage);
    if (reading.divisor == 1.0) stage.divisor = before.divisor;
    if (reading.bias == 0) stage.bias = before.bias;
}

}  // namespace

void StageOverrides::lay_over(Stage& stage) const {
    stage.divisor = divisor.value_or(stage.divisor);
    stage.bias = bias.value_or(stage.bias);
    if (anchor) stage.anchor = *anchor;
    if (flip) stage.flip = true;
    stage.border = border.value_or(stage.border);
    if (alpha) stage.alpha = *alpha;
    stage.passes = passes.value_or(stage.passes);
}

bool Overrides::file_is_picture() const {
    return file_role(*this) == FileRole::picture;
}

bool Overrides::names_stages() const {
    return mask || file_role(*this) == FileRole::project || file_role(*this) == FileRole::mask;
}

Project open_project(const Overrides& overrides, const TaskEvents& events) {
    const OpenedFile file = overrides.file ? open_file(*overrides.file, {}, file_role(overrides)) : OpenedFile();
    Project project = file.content.project;
    override_picture(overrides, project);
    project.strategy = overrides.strategy.value_or(project.strategy);

    const auto& kernel = file.role == FileRole::kernel && !overrides.kernel ? overrides.file : overrides.kernel;
    if (overrides.mask || file.role == FileRole::mask)
        override_mask(overrides.mask ? mask_named(*overrides.mask) : file.mask, project, events);
    else if (file.role != FileRole::project && !kernel)
        project.stages = starting_project().stages;
    else if (project.stages.empty() && overrides.stage != StageOverrides())
        throw InputError(
            "There is no mask for --passes, --divisor, --bias, --border, --anchor, --flip or --alpha to apply to. Add "
            "--mask.");
    for (Stage& stage : project.stages) overrides.stage.lay_over(stage);
    validate(project.stages);
    override_kernel(overrides, kernel, project, events);
    return project;
}

Project open_filter(const Overrides& overrides, const TaskEvents& events) {
    Project project = open_project(overrides, events);
    if (!project.kernel && !overrides.names_stages())
        throw InputError("There is no filter. Give a project file, --kernel, or a mask such as --mask gaussian.");
    return project;
}

void spare_inputs(const fs::path& output, const Overrides& overrides, const Project& project, bool may_replace_image) {
    if (same_file(output, project.image) && !may_replace_image)
        throw InputError("\"{}\" is the input. Choose another name, or give run --overwrite-input.", output.string());
    const auto kernel = project.kernel ? std::optional<std::string>(project.kernel->file) : std::nullopt;
    for (const auto& input : {overrides.file, overrides.mask, kernel})
        if (input && same_file(output, *input) && !same_file(*input, project.image))
            throw InputError("\"{}\" is an input. Choose another name.", output.string());
}

}  // namespace passlens
