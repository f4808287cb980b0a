#include "runs/timeline.hpp"

#include <fmt/ranges.h>

#include "recording/command_numbers.hpp"
#include "system/file_io.hpp"

namespace passlens {
namespace {

struct Deed {
    Timeline::Kind kind = Timeline::Kind::other;
    std::string verb, object, detail;
};

/// OpenACC's regions are native code, so such a recording has no kernel.
bool is_openacc(const Recording& recording) {
    return recording.programs.empty() && recording.launch_count() > 0;
}

/// The runtime numbers its queues from the one for work without `async`.
std::string openacc_lane(int queue) {
    return queue == 0 ? "no async" : queue == 1 ? "async" : fmt::format("async {}", queue - 2);
}

struct DeedFinder {
    const Recording& recording;
    const HostCommand& command;

    const Allocation& at(int allocation) const { return recording.allocations[allocation]; }
    static std::string bytes_text(size_t bytes) { return counted(static_cast<int64_t>(bytes), "byte"); }

    Deed operator()(const Copy& copy) const {
        const Allocation& from = at(copy.from.allocation);
        const Allocation& to = at(copy.to.allocation);
        return {Timeline::Kind::transfer,
                from.on_host ? "upload"
                : to.on_host ? "read"
                             : "copy to",
                (to.on_host ? from : to).name,
                fmt::format("copies {} from {} to {}", bytes_text(copy.region[0] * copy.region[1]),
                            from.on_host ? "the host" : from.name, to.on_host ? "the host" : to.name)};
    }

    Deed operator()(const Pattern& fill) const {
        const std::string& name = at(fill.allocation).name;
        return {Timeline::Kind::transfer, "fill", name, fmt::format("fills {} of {}", bytes_text(fill.bytes), name)};
    }

    Deed operator()(const ReadBack& read) const {
        const std::string& name = at(read.from.allocation).name;
        return {Timeline::Kind::transfer, read.is_probe && !recording.programs.empty() ? "map" : "read", name,
                fmt::format("gives the host {} of {}", bytes_text(read.region[0] * read.region[1]), name)};
    }

    Deed operator()(const Enqueue& start) const {
        const Launch& launch = recording.launches[start.launch];
        const bool is_cuda = recording.programs[launch.program].is_cuda();
        std::vector<std::string_view> names;
        for (const Argument& argument : launch.arguments)
            if (argument.allocation >= 0) names.emplace_back(at(argument.allocation).name);
        std::string detail = fmt::format("runs {} as {} {}", launch.kernel, fmt::join(launch.global, " × "),
                                         is_cuda ? "threads" : "work-items");
        if (!launch.local.empty())
            detail += fmt::format(" in {} of {}", is_cuda ? "blocks" : "groups", fmt::join(launch.local, " × "));
        if (!names.empty()) detail += fmt::format(", on {}", fmt::join(names, ", "));
        return {Timeline::Kind::launch, "launch", launch.kernel, detail};
    }

    Deed operator()(const NativeLaunch& /*launch*/) const {
        return {Timeline::Kind::launch, "region",
                command.place.line > 0 ? fmt::format("line {}", command.place.line) : command.name,
                "ran as native code, and what it wrote was recorded"};
    }

    Deed operator()(const Free& free) const {
        return {Timeline::Kind::other, "free", at(free.allocation).name, "frees " + at(free.allocation).name};
    }

    Deed operator()(const Marker& /*marker*/) const {
        return {Timeline::Kind::other, command.blocks ? "wait" : "event", command.name,
                command.blocks ? "makes the host wait" : "stands after earlier commands"};
    }

    Deed operator()(const Mishap& mishap) const {
        if (recording.programs.empty()) return {Timeline::Kind::other, "finding", mishap.buffer, "has a finding"};
        return {Timeline::Kind::other, "host", command.name.empty() ? mishap.buffer : command.name,
                "is a step of the host that has a finding"};
    }
};

Deed deed_of(const Recording& recording, int command) {
    return std::visit(DeedFinder{recording, recording.commands[command]}, recording.commands[command].action);
}

}  // namespace

Timeline::Timeline(const Recording& recording, const std::vector<Finding>& findings) {
    std::map<int, int> lane_of_queue;
    int launches = 0;
    const bool has_regions = is_openacc(recording);
    for (int index = 0; index < std::ssize(recording.commands); ++index) {
        const HostCommand& command = recording.commands[index];
        if (is_hidden(command)) continue;
        // The program gave no command for these.
        if (has_regions && (std::holds_alternative<Free>(command.action) || !command.blocks)) continue;
        const Deed deed = deed_of(recording, index);
        const int launch = deed.kind == Kind::launch ? ++launches : 0;
        lane_of_queue[command.queue] = 0;
        stops.push_back({index, 0, launch, deed.kind, Flag::none,
                         launch > 0 ? fmt::format("{} {}", deed.verb, launch) : deed.verb, deed.object});
    }
    const bool is_cuda = std::ranges::any_of(recording.programs, &Source::is_cuda);
    for (auto& [queue, lane] : lane_of_queue) {
        lane = static_cast<int>(lanes.size());
        lanes.push_back(has_regions ? openacc_lane(queue) : fmt::format("{} {}", is_cuda ? "stream" : "queue", queue));
    }
    for (Stop& stop : stops) stop.lane = lane_of_queue[recording.commands[stop.command].queue];
    if (stops.empty()) return;
    for (const Finding& finding : findings) {
        Flag& flag = stops[column_of(finding.command)].flag;
        flag = std::max(flag, finding.is_fault() ? Flag::fault : Flag::note);
    }
}

int Timeline::column_of(int command) const {
    return std::max(static_cast<int>(std::ranges::upper_bound(stops, command, {}, &Stop::command) - stops.begin()) - 1,
                    0);
}

int Timeline::moved(int command, int columns) const {
    if (stops.empty()) return command;
    return stops[std::clamp<int64_t>(int64_t{column_of(command)} + columns, 0, std::ssize(stops) - 1)].command;
}

int Timeline::last_launch() const {
    const auto last = std::find_if(stops.rbegin(), stops.rend(), [](const Stop& stop) { return stop.launch > 0; });
    return last != stops.rend() ? last->command : stops.empty() ? 0 : stops.back().command;
}

std::string Timeline::name_of(int command) const {
    const Stop& stop = stops.at(column_of(command));
    return stop.launch > 0 ? fmt::format("{} ({})", stop.verb, stop.object)
                           : fmt::format("command {} ({} {})", column_of(command) + 1, stop.verb, stop.object);
}

std::string Timeline::sentence(const Recording& recording, int command) const {
    if (stops.empty()) return {};
    const HostCommand& made = recording.commands[command];
    std::string text = fmt::format("Command {}{} {}.", column_of(command) + 1,
                                   made.name.empty() ? "" : ", " + made.name + ",", deed_of(recording, command).detail);
    if (made.place.line > 0)
        text += fmt::format(" Line {} of {}.", made.place.line, fs::path(made.place.file).filename().string());
    return text;
}

std::vector<int> buffers_of(const Recording& recording, int command) {
    std::vector<int> buffers;
    const auto add = [&](int allocation) {
        if (!recording.allocations[allocation].on_host && std::ranges::count(buffers, allocation) == 0)
            buffers.insert(buffers.begin(), allocation);
    };
    const auto& action = recording.commands[command].action;
    if (const auto* copy = std::get_if<Copy>(&action)) {
        add(copy->from.allocation);
        add(copy->to.allocation);
    }
    if (const auto* fill = std::get_if<Pattern>(&action)) add(fill->allocation);
    if (const auto* read = std::get_if<ReadBack>(&action)) add(read->from.allocation);
    if (const auto* free = std::get_if<Free>(&action)) add(free->allocation);
    if (const auto* native = std::get_if<NativeLaunch>(&action))
        for (const Copy& result : native->results) add(result.to.allocation);
    if (const auto* start = std::get_if<Enqueue>(&action)) {
        Launch::for_allocations(recording.launches[start->launch], add);
        std::ranges::stable_sort(buffers, std::greater(), [&](int allocation) {
            const Allocation& buffer = recording.allocations[allocation];
            return std::pair(buffer.permission != Permission::read_only, buffer.layout.bytes());
        });
    }
    return buffers;
}

PartOf place_in_whole(const Recording& recording, int allocation) {
    return recording.allocations[allocation].part_of.value_or(PartOf{allocation, 0});
}

}  // namespace passlens
