#include "tasks/kernel_overrides.hpp"

#include <iomanip>
#include <sstream>

#include "launch/bind.hpp"
#include "system/text_file.hpp"
#include "workers/workers.hpp"

namespace passlens {
namespace {

/// The image is not loaded yet, and a kernel's parameters do not depend on its size.
constexpr Shape any_shape{64, 64, 1, CV_8U};

/// A waiver is for one line of one text. On any other it could hide a real race.
void keep_waivers_of_same_lines(KernelSpec& spec, const Source& source) {
    if (spec.waived_lines.empty()) return;
    const Source before{spec.file, fs::exists(spec.file) ? read_text_file(spec.file, "kernel") : ""};
    std::erase_if(spec.waived_lines, [&](const Place& waiver) {
        // In another folder, the same name may be another header.
        if (!waiver.file.empty()) return fs::path(before.path).parent_path() != fs::path(source.path).parent_path();
        return quoted_line(before, before.path, waiver.line) != quoted_line(source, source.path, waiver.line);
    });
}

/// The project's -I counts from its own kernel's folder, which stays on the list after the new kernel's.
void keep_include_folders(KernelSpec& spec, const Source& source, const Formulas& formulas) {
    if (fs::path(spec.file).parent_path() == fs::path(source.path).parent_path()) return;
    const std::vector<std::string> written = formulas.options(spec.options);
    for (const std::string& option : source_of(spec, "", formulas).options)
        if (option.starts_with("-I") && std::ranges::count(written, option) == 0)
            spec.options += (std::ostringstream() << ' ' << std::quoted(option)).str();
}

bool can_take(const Parameter& parameter, const ArgumentSpec& argument, const KernelSpec& spec) {
    const std::string text(trimmed(argument.text()));
    if (text.starts_with("local(")) return parameter.kind == ParameterKind::local;
    if (text.starts_with("sampler(")) return parameter.kind == ParameterKind::sampler;
    const auto buffer = std::ranges::find(spec.buffers, text, &BufferSpec::name);
    if (buffer != spec.buffers.end() && !Source{spec.file}.is_cuda())
        return parameter.kind == (buffer->image2d ? ParameterKind::image : ParameterKind::buffer);
    if (buffer != spec.buffers.end() || text == "mask" || text == "weights")
        return parameter.takes_buffer() || std::ranges::any_of(parameter.fields, &Field::is_pointer);
    return parameter.kind == ParameterKind::value || (parameter.kind == ParameterKind::buffer && text == "0");
}

/// Points the launches at `entry`, or at the file's kernel. Returns why not, if they do not fit.
std::optional<std::string> fit_launches(KernelSpec& spec, const std::string& entry, const Inspection& file) {
    const bool of_one_kernel =
        std::ranges::count(spec.launches, spec.launches[0].name, &LaunchSpec::name) == std::ssize(spec.launches);
    if (!entry.empty() && !of_one_kernel) return "it is of several kernels, and --entry names one";
    for (LaunchSpec& launch : spec.launches) {
        if (!entry.empty())
            launch.name = file.kernel(entry).name;
        else if (of_one_kernel && file.kernels.size() == 1)
            launch.name = file.kernels[0].name;
        const auto kernel = std::ranges::find(file.kernels, launch.name, &Signature::name);
        if (kernel == file.kernels.end()) return fmt::format("the file has no kernel \"{}\"", launch.name);
        const auto fits = [&](const Parameter& parameter, const ArgumentSpec& argument) {
            return can_take(parameter, argument, spec);
        };
        if (!std::ranges::equal(kernel->parameters, launch.args, fits))
            return fmt::format("\"{}\" takes other arguments", launch.name);
    }
    return std::nullopt;
}

void keep_launches_that_fit(KernelSpec& spec, const Overrides& overrides, const Formulas& formulas,
                            const TaskEvents& events) {
    const Source source = source_of(spec, read_text_file(spec.file, "kernel"), formulas);
    const std::vector<std::string> entries = overrides.entry.empty() ? spec.entries() : std::vector{overrides.entry};
    const Inspection file =
        ReplayWorker().inspect(source, entries, {.time_limit = overrides.time_limit.value_or(kernel_time_limit)});
    if (!file.compiled()) {
        // The errors are shown when it is compiled for the image.
        for (LaunchSpec& launch : spec.launches)
            if (!overrides.entry.empty()) launch.name = overrides.entry;
    } else if (const auto why_not = fit_launches(spec, overrides.entry, file)) {
        events.note(fmt::format("The project's launch does not fit: {}. It is guessed afresh.", *why_not));
        spec.launches.clear();
    }
}

}  // namespace

void override_kernel(const Overrides& overrides, const std::optional<std::string>& file, Project& project,
                     const TaskEvents& events) {
    if (overrides.strategy && file)
        throw InputError("A kernel runs in place of the strategies. Give --kernel or --strategy.");
    if (file && !project.kernel) project.kernel = KernelSpec{.file = resolved_path(*file)};
    if (!project.kernel && (!overrides.entry.empty() || overrides.build_options))
        throw InputError("--entry and --options need a kernel. Add --kernel FILE.");
    if (overrides.strategy) project.kernel.reset();
    if (!project.kernel) return;

    KernelSpec& spec = *project.kernel;
    const Formulas formulas(any_shape, project.stages);
    if (file && resolved_path(*file) != spec.file) {
        const Source source{resolved_path(*file), read_text_file(*file, "kernel")};
        keep_waivers_of_same_lines(spec, source);
        if (!overrides.build_options && spec.options.find("-I") != std::string::npos)
            keep_include_folders(spec, source, formulas);
        spec.file = source.path;
    }
    if (overrides.build_options) spec.options = *overrides.build_options;
    if (!spec.launches.empty() && (file || !overrides.entry.empty()))
        keep_launches_that_fit(spec, overrides, formulas, events);
}

}  // namespace passlens
