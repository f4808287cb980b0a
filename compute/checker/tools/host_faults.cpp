#include "tools/host_faults.hpp"

#include "findings/rule_text.hpp"
#include "recording/host_rules.hpp"

namespace passlens {

Finding* HostFaultLog::add(const Mishap& mishap) {
    const std::vector<HostCommand>& commands = machine_->recording().commands;
    const HostCommand& command = commands[machine_->command_index()];
    const HostCommand none;
    const HostCommand& other = mishap.other_command < 0 ? none : commands[mishap.other_command];
    const auto [known, is_new] = entries_.try_emplace(
        {mishap.rule, command.place, command.calls, other.place, command.place.line > 0 ? "" : mishap.buffer},
        log_->entries().size());
    if (!is_new) {
        ++log_->entries()[known->second].finding.count;
        return nullptr;
    }
    const RuleText text = text_of(mishap.rule);
    log_->add({.kind = text.kind,
               .excuse = text.is_note ? Excuse::by_rule : Excuse::none,
               .buffer = mishap.buffer,
               .place = command.place,
               .other_place = other.place,
               .calls = command.calls,
               .other_calls = other.calls,
               .count = 1,
               .rule = mishap.rule,
               .numbers = mishap.numbers,
               .text = mishap.text,
               .program = -1,
               .command = machine_->command_index()});
    return &log_->entries().back().finding;
}

void HostFaultDetector::on_launch() {
    Detector::on_launch();
    const Program& program = machine().program();
    for (uint32_t index = abi::first_argument; const Argument& argument : machine().launch().arguments)
        if (program.writes.include(index++) && argument.allocation >= 0)
            if (const Memory* memory = machine().allocation(argument.allocation).memory)
                may_be_list_[memory->number] = program.sees_order();
}

void HostFaultDetector::on_command_end(const HostCommand& command) {
    if (const auto* mishap = std::get_if<Mishap>(&command.action)) faults_.add(*mishap);
    if (const auto* read = std::get_if<ReadBack>(&command.action); read && !read->is_probe) check_read(*read);
}

void HostFaultDetector::check_read(const ReadBack& read) {
    const Region& region = machine().allocation(read.from.allocation);
    if (region.is_freed || region.memory->unwritten == 0) return;
    int64_t count = 0;
    int64_t first = 0;
    for (size_t row = 0; row < read.region[1]; ++row) {
        const std::span flags(region.written() + read.from.offset_of(row), read.region[0]);
        if (count == 0) first = &flags[0] - region.written() + (std::ranges::find(flags, 0) - flags.begin());
        count += std::ranges::count(flags, 0);
    }
    const bool is_a_tail =
        read.region[1] == 1 && first + count == static_cast<int64_t>(read.from.offset_of(0) + read.region[0]);
    if (count > 0)
        faults_.add(
            {is_a_tail && may_be_list_[region.memory->number] ? HostRule::unfilled_list : HostRule::unwritten_read_back,
             region.name,
             "",
             {count, static_cast<int64_t>(read.region[0] * read.region[1]), first}});
}

}  // namespace passlens
