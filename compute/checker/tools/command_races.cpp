#include "tools/command_races.hpp"

#include "recording/command_numbers.hpp"
#include "recording/host_rules.hpp"

namespace passlens {
namespace {

std::optional<size_t> first_shared_byte(const auto& one, const auto& other) {
    for (auto left = one.begin(), right = other.begin(); left != one.end() && right != other.end();) {
        if (const size_t first = std::max(left->first, right->first); first < std::min(left->second, right->second))
            return first;
        ++(left->second < right->second ? left : right);
    }
    return std::nullopt;
}

}  // namespace

CommandRaceDetector::CommandRaceDetector(Machine& machine, FindingLog& log)
    : Detector(machine, log),
      order_(machine.recording().commands),
      overlaps_(overlapping_commands(machine.recording().commands)),
      has_overlaps_(std::ranges::count(overlaps_, true) > 0),
      faults_(machine, log) {}

void CommandRaceDetector::on_access(const Access& access) {
    if (!is_followed(*access.region) || (access.region_id < abi::first_variable)) return;
    Marks& marks = marks_[access.region->memory->number];
    if (marks.uses.empty()) marks = {access.region->name, Bytes(access.region->memory->data.size())};
    const Use use = access.atomic && access.atomic->writes ? updates_atomically : access.is_write ? writes : reads;
    for (uint8_t& uses : std::span(marks.uses).subspan(access.in_memory(), access.size)) uses |= use;
    marks.first = std::min(marks.first, access.in_memory());
    marks.end = std::max(marks.end, access.in_memory() + access.size);
}

void CommandRaceDetector::on_command_end(const HostCommand& command) {
    order_.advance();
    if (!overlaps_[machine().command_index()]) return;
    if (const auto* copy = std::get_if<Copy>(&command.action)) {
        add_rows(copy->from, copy->region, reads);
        add_rows(copy->to, copy->region, writes);
    } else if (const auto* fill = std::get_if<Pattern>(&command.action)) {
        add_rows({fill->allocation, {fill->offset, 0}}, {fill->bytes, 1}, writes);
    } else if (const auto* read = std::get_if<ReadBack>(&command.action)) {
        add_rows(read->from, read->region, reads);
    } else {
        add_launch();
    }
}

void CommandRaceDetector::add_rows(const Copy::End& end, std::array<size_t, 2> region, Use use) {
    const Region& target = machine().allocation(end.allocation);
    if (!target.memory) return;
    Footprint footprint{machine().command_index(), use};
    for (size_t row = 0; row < region[1]; ++row)
        footprint.ranges.emplace_back(target.base + end.offset_of(row), target.base + end.offset_of(row) + region[0]);
    add(target.memory->number, target.name, std::move(footprint));
}

void CommandRaceDetector::add_launch() {
    for (const auto& [memory, marks] : marks_)
        for (const Use use : {writes, updates_atomically, reads}) {
            Footprint footprint{machine().command_index(), use};
            for (size_t at = marks.first; at < marks.end; ++at) {
                if ((marks.uses[at] & use) == 0) continue;
                if (footprint.ranges.empty() || footprint.ranges.back().second != at)
                    footprint.ranges.emplace_back(at, at);
                ++footprint.ranges.back().second;
            }
            if (!footprint.ranges.empty()) add(memory, marks.name, std::move(footprint));
        }
    marks_.clear();
}

std::string CommandRaceDetector::sentence_on(const Footprint& earlier, const Footprint& later) const {
    const Recording& recording = machine().recording();
    const auto deed_of = [&](const Footprint& footprint) {
        const HostCommand& command = recording.commands[footprint.command];
        const auto* start = std::get_if<Enqueue>(&command.action);
        return fmt::format("{} in queue {} {} it",
                           start ? "the launch of " + recording.launches[start->launch].kernel : command.name,
                           command.queue, footprint.use == reads ? "reads" : "writes");
    };
    return fmt::format("While {}, {}.", deed_of(earlier), deed_of(later));
}

void CommandRaceDetector::add(uint32_t memory, const std::string& name, Footprint footprint) {
    std::vector<Footprint>& others = unsettled_[memory];
    // Whatever overlaps an earlier use that this one repeats and follows, overlaps this one too.
    std::erase_if(others, [&](const Footprint& other) {
        return order_.is_awaited(other.command) ||
               (other.use == footprint.use && order_.follows(other.command) && other.ranges == footprint.ranges);
    });
    for (const Footprint& other : others) {
        if (other.command == footprint.command || (other.use == footprint.use && other.use != writes) ||
            order_.follows(other.command))
            continue;
        if (const auto byte = first_shared_byte(other.ranges, footprint.ranges)) {
            // Only the first is worded: numbering a command takes time by the run's length.
            if (Finding* finding = faults_.add({HostRule::unordered_commands, name, "", {}, other.command})) {
                finding->text = sentence_on(other, footprint);
                finding->numbers = {shown_number(machine().recording(), other.command),
                                    shown_number(machine().recording(), footprint.command),
                                    static_cast<int64_t>(*byte)};
            }
            break;
        }
    }
    others.push_back(std::move(footprint));
}

}  // namespace passlens
