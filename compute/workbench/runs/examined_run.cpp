#include "runs/examined_run.hpp"

#include <fmt/ranges.h>

#include "findings/finding_text.hpp"
#include "runs/buffer_picture.hpp"
#include "system/text_file.hpp"

namespace passlens {
namespace {

/// The first line that has the kernel's name before a bracket.
int line_of_kernel(const std::string& text, const std::string& kernel) {
    std::string name = kernel.substr(0, kernel.find_first_of("<("));
    name.erase(0, name.rfind(':') + 1);
    const size_t at = text.find(" " + name + "(");
    return at == std::string::npos ? 1 : 1 + static_cast<int>(std::ranges::count(text.substr(0, at), '\n'));
}

std::vector<Layout> first_shapes(const Recording& recording, ReplayWorker& worker, const Control& control) {
    std::vector<Layout> shapes = worker.layouts_of(recording, control);
    for (size_t index = 0; Layout & shape : shapes)
        shape = first_shape(shape, recording.allocations[index++].layout.bytes());
    return shapes;
}

}  // namespace

void ExaminedRun::read_host_files() {
    for (const Recording& recording : run->processes)
        for (const auto& [path, lines] : recording.host.headers)
            if (std::error_code gone; fs::is_regular_file(path, gone))
                host_files[path] = read_file(path, "source", max_text_bytes);
}

Headline ExaminedRun::headline() const {
    return {check.has_faults()   ? Agreement::differs
            : check.gaps.empty() ? Agreement::equal
                                 : Agreement::incomplete,
            (is_edited ? edit_notice : "") + check.summary()};
}

std::string ExaminedRun::qualifications() const {
    std::vector<std::string> all = check.gaps;
    all.insert(all.end(), check.remarks.begin(), check.remarks.end());
    return fmt::format("{}", fmt::join(all, "\n"));
}

size_t ExaminedRun::first_process() const {
    if (const auto faulty = std::ranges::find_if(check.replays, &Replay::has_faults); faulty != check.replays.end())
        return faulty - check.replays.begin();
    const auto busy = std::ranges::find_if(run->processes, &Recording::launch_count);
    return busy == run->processes.end() ? 0 : busy - run->processes.begin();
}

std::string ExaminedRun::process_name(size_t process) const {
    return fmt::format("Process {}: {}{}", process + 1,
                       counted(run->processes[process].launch_count(), "launch", "launches"),
                       check.replays[process].has_faults() ? ", faulty" : "");
}

std::string ExaminedRun::finding_text(size_t process, size_t finding) const {
    const Finding& found = check.replays[process].findings[finding];
    const FindingText text = describe(found);
    const std::string lines = quoted_lines(found, run->processes[process].source_of(found.program));
    return fmt::format("{}\n\n{}{}{}{}", trimmed(text.example + " " + text.extent),
                       found.is_fault() ? "To mend it: " : "", text.mend, lines.empty() ? "" : "\n\n", lines);
}

std::vector<SourceFile> ExaminedRun::files(size_t process) const {
    const Recording& recording = run->processes[process];
    std::vector<SourceFile> all;
    for (int program = 0; program < std::ssize(recording.programs); ++program) {
        if (recording.kernels_of(program).empty()) continue;
        all.push_back({program, recording.programs[program].path});
        for (const auto& [path, text] : recording.programs[program].headers)
            if (!path.starts_with("/usr/")) all.push_back({program, path});
    }
    const auto add = [&](const SourceFile& file) {
        if (!text_of(process, file).empty() && std::ranges::count(all, file) == 0) all.push_back(file);
    };
    for (const Finding& finding : check.replays[process].findings)
        add(file_at(process, finding.program, finding.place));
    for (const auto& [path, text] : recording.host.headers) add(file_at(process, -1, {path}));
    return all;
}

SourceFile ExaminedRun::file_at(size_t process, int program, const Place& place) const {
    const std::vector<Source>& programs = run->processes[process].programs;
    if (program >= 0)
        return {program, programs[program].headers.contains(place.file) ? place.file : programs[program].path};
    for (int index = 0; index < std::ssize(programs); ++index) {
        if (!programs[index].has_host_code) continue;
        if (place.is_named_by({programs[index].path, place.line})) return {index, programs[index].path};
        for (const auto& [path, text] : programs[index].headers)
            if (!path.starts_with("/usr/") && place.is_named_by({path, place.line})) return {index, path};
    }
    return {-1, place.file};
}

const std::string& ExaminedRun::text_of(size_t process, const SourceFile& file) const {
    if (file.program < 0 && host_files.contains(file.path)) return host_files.at(file.path);
    const Source& source = run->processes[process].source_of(file.program);
    const auto header = source.headers.find(file.path);
    return header == source.headers.end() ? source.text : header->second;
}

std::map<int, LineNote> ExaminedRun::line_notes(size_t process, const SourceFile& file, int command,
                                                std::optional<size_t> finding) const {
    auto here = std::make_shared<Replay>(Replay{.findings = check.replays[process].findings});
    for (Finding& each : here->findings) {
        // Programs may share a file's name, and one file may have several.
        const auto rename = [&](Place& place) {
            const bool is_here =
                file_at(process, each.program, place) == file && (each.program < 0 || place.file == file.path);
            place.file = is_here ? "here" : "";
        };
        rename(each.place);
        rename(each.other_place);
        std::ranges::for_each(each.calls, rename);
        std::ranges::for_each(each.other_calls, rename);
    }
    Diagnosis diagnosis{.check = here};
    if (const auto found = processes[process].diagnostics.find(file.program);
        found != processes[process].diagnostics.end())
        for (const Diagnostic& each : found->second)
            if (each.file == file.path) diagnosis.inspection.diagnostics.emplace_back(each).file = "here";
    std::map<int, LineNote> notes = diagnosis.line_notes("here", finding);
    const std::vector<HostCommand>& commands = run->processes[process].commands;
    if (!finding && command < std::ssize(commands) && file_at(process, -1, commands[command].place) == file)
        notes.try_emplace(commands[command].place.line, "The selected command").first->second.is_lit = true;
    return notes;
}

std::pair<SourceFile, int> ExaminedRun::line_of(size_t process, int command, std::optional<size_t> finding) const {
    const Recording& recording = run->processes[process];
    if (const Finding* found = finding ? &check.replays[process].findings[*finding] : nullptr;
        found && found->place.line > 0)
        return {file_at(process, found->program, found->place), found->place.line};
    const HostCommand& made = recording.commands[command];
    const auto* start = std::get_if<Enqueue>(&made.action);
    if (!start) return {file_at(process, -1, made.place), made.place.line};
    const Launch& launch = recording.launches[start->launch];
    const Source& source = recording.programs[launch.program];
    return {{launch.program, source.path}, line_of_kernel(source.text, launch.kernel)};
}

ExaminedRun examine_run(const std::shared_ptr<const ProgramRun>& run, const Order& order, ReplayWorker& worker,
                        const Control& control) {
    ExaminedRun examined{run, order, check_program(*run, order, worker, control)};
    for (size_t index = 0; const Recording& recording : run->processes)
        examined.processes.push_back(
            {Timeline(recording, examined.check.replays[index++].findings), first_shapes(recording, worker, control)});
    return examined;
}

ExaminedRun examine_edited(const ExaminedRun& original, const KernelEdits& edits, ReplayWorker& worker,
                           const Control& control) {
    if (edits.empty()) return original;
    const auto run = std::make_shared<ProgramRun>(*original.run);
    for (const auto& [where, text] : edits) {
        const auto& [process, file] = where;
        Source& source = run->processes[process].programs.at(file.program);
        (source.headers.contains(file.path) ? source.headers[file.path] : source.text) = text;
        // The device ran the old kernels, so what it gave says nothing of these.
        for (HostCommand& command : run->processes[process].commands)
            if (auto* read = std::get_if<ReadBack>(&command.action)) read->seen = -1;
    }
    ExaminedRun edited{
        run,  original.order,     check_program(*run, original.order, worker, control), original.processes,
        true, original.host_files};
    for (const auto& [where, text] : edits) {
        const auto& [process, file] = where;
        const Recording& recording = run->processes[process];
        edited.processes[process].timeline = Timeline(recording, edited.check.replays[process].findings);
        if (!edited.check.replays[process].unfinished.empty())
            edited.processes[process].diagnostics[file.program] =
                worker.inspect(recording.programs[file.program], recording.kernels_of(file.program), control)
                    .diagnostics;
    }
    return edited;
}

}  // namespace passlens
