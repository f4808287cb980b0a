#include "explain/launch_text.hpp"

#include <fmt/ranges.h>

#include "base/text.hpp"

namespace passlens {
namespace {

constexpr size_t max_named_launches = 3;

std::string times_text(int count) {
    return count == 1 ? "once" : count == 2 ? "twice" : counted(count, "time");
}

std::string runs_text(const Job& job) {
    if (job.launches.size() > max_named_launches) return counted(job.launch_count(), "launch", "launches") + " run";
    std::string text;
    for (const RepeatedLaunch& launch : job.launches)
        text += fmt::format("{}{}() {}{}", text.empty() ? "" : ", then ", launch.kernel, text.empty() ? "runs " : "",
                            times_text(launch.repeat));
    return text + (job.launches.size() > 1 ? "," : "");
}

std::string samples_text(const Layout& layout) {
    constexpr std::string_view channels[] = {"gray", "gray and alpha", "RGB", "RGBA"};
    const std::string type = layout.type == Scalar::u8    ? "bytes"
                             : layout.type == Scalar::f32 ? "floats"
                                                          : fmt::format("{} values", name_of(layout.type));
    return fmt::format("{}x{} {} {}", layout.width, layout.height,
                       layout.channels > std::size(channels) ? fmt::format("{}-channel", layout.channels)
                                                             : std::string(channels[layout.channels - 1]),
                       type);
}

std::string groups_text(const Job& job) {
    const std::string_view groups = job.source.is_cuda() ? "blocks" : "groups";
    const std::vector<size_t>& first = job.launches[0].local;
    if (std::ranges::count(job.launches, first, &RepeatedLaunch::local) != std::ssize(job.launches))
        return fmt::format("{} of several sizes", groups);
    return first.empty() ? fmt::format("{} that the device chooses", groups)
                         : fmt::format("{} of {}", groups, fmt::join(first, "x"));
}

bool is_given_the_mask(const KernelSpec& spec) {
    const auto takes_it = [](const LaunchSpec& launch) {
        return std::ranges::any_of(launch.args, [](const ArgumentSpec& argument) {
            return argument.text() == "mask" || argument.text() == "weights";
        });
    };
    return std::ranges::any_of(spec.launches, takes_it) ||
           std::ranges::count(spec.buffers, Fill::mask, &BufferSpec::fill) > 0;
}

void add_launch_changes(const LaunchSpec& before, const LaunchSpec& after, std::vector<std::string>& changes) {
    if (after.name != before.name) changes.push_back(fmt::format("Launch {} in place of {}.", after.name, before.name));
    if (after.repeat != before.repeat)
        changes.push_back(after.repeat.empty()       ? "Launch it once."
                          : after.repeat == "passes" ? "Launch it once for each pass."
                                                     : fmt::format("Launch it {} times.", after.repeat));
    if (!after.swap.empty() && !after.repeat.empty() && (after.swap != before.swap || after.repeat != before.repeat))
        changes.push_back(fmt::format("Swap {} between launches.", fmt::join(after.swap, " and ")));
    if (after.global != before.global || after.local != before.local)
        changes.push_back(fmt::format("Its range is {}, in groups of {}.", fmt::join(after.global, " by "),
                                      after.local.empty() ? "any size" : fmt::to_string(fmt::join(after.local, "x"))));
    if (after.args == before.args) return;
    std::vector<std::string> arguments;
    std::ranges::transform(after.args, std::back_inserter(arguments), &ArgumentSpec::text);
    changes.push_back(fmt::format("Its arguments are {}.", fmt::join(arguments, ", ")));
}

}  // namespace

bool is_guessed(const Document& document) {
    return document.guess && document.guess == document.project.kernel;
}

void confirm_launch(Document& document) {
    document.guess.reset();
}

std::string launch_sentence(const Project& project, const Job& job) {
    if (job.launches.empty()) return "Nothing is launched";
    const KernelSpec& spec = *project.kernel;
    const auto image = std::ranges::find(spec.buffers, Fill::image, &BufferSpec::fill);
    const Layout& layout =
        image == spec.buffers.end() ? job.result().layout : job.buffers.at(image - spec.buffers.begin()).layout;
    std::string text = fmt::format("{} on {}, in {}", runs_text(job), samples_text(layout), groups_text(job));
    if (is_given_the_mask(spec) && !project.stages.empty())
        text += fmt::format(", with a {}x{} mask", project.stages[0].mask.width, project.stages[0].mask.height);
    return text;
}

std::string guess_warning(const Document& document, const Job& job) {
    if (!is_guessed(document)) return {};
    return fmt::format("The launch is a guess: {}. If your program launches it otherwise, the findings may not hold.",
                       launch_sentence(document.project, job));
}

std::vector<std::string> launch_changes(const Project& before, const Project& after) {
    std::vector<std::string> changes;
    const KernelSpec& old = *before.kernel;
    const KernelSpec& spec = *after.kernel;
    if (spec.launches.size() != old.launches.size())
        changes.push_back(fmt::format("Make {} in place of {}.",
                                      counted(std::ssize(spec.launches), "launch", "launches"), old.launches.size()));
    for (size_t index = 0; index < spec.launches.size(); ++index)
        add_launch_changes(index < old.launches.size() ? old.launches[index] : LaunchSpec{"nothing"},
                           spec.launches[index], changes);
    constexpr std::string_view starts[] = {"unwritten", "as a copy of the image", "as zeros", "as the mask",
                                           "as a list of values"};
    for (const BufferSpec& buffer : spec.buffers)
        if (const auto twin = std::ranges::find(old.buffers, buffer.name, &BufferSpec::name);
            twin == old.buffers.end() || twin->fill != buffer.fill)
            changes.push_back(
                fmt::format("The buffer {} starts {}.", buffer.name, starts[static_cast<size_t>(buffer.fill)]));
    if (spec.result != old.result) changes.push_back(fmt::format("Read the result from {}.", spec.result));
    if (spec.options != old.options)
        changes.push_back(spec.options.empty() ? "Build it with no options."
                                               : fmt::format("Build it with {}.", spec.options));
    if (!after.stages.empty() && !std::ranges::equal(after.stages, before.stages, {}, &Stage::border, &Stage::border))
        changes.push_back(fmt::format("The reference gets the border \"{}\".", name_of(after.stages[0].border)));
    return changes;
}

}  // namespace passlens
