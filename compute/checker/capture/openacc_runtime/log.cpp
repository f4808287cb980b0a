#include "openacc_runtime/log.hpp"

namespace passlens::openacc {

Site Log::issue(const Directive& directive, decltype(HostCommand::action) action) {
    const HostCommand command{
        .action = std::move(action), .name = std::string(directive.name), .queue = directive.queue - no_queue};
    return {directive.stack, journal_.issue(command, directive.stack)};
}

void Log::add(Block& block) {
    block.name = fmt::format("array {}", ++array_count_);
    block.allocation = journal_.add(
        Allocation{.name = block.name, .layout = Layout::list_of(Scalar::u8, block.size()), .is_untyped = true});
}

std::optional<Copy> Log::copy_into(const Block& block, Range offsets) {
    if (block.allocation < 0 || !has_all_bytes()) return std::nullopt;
    const int count = journal_.allocation_count();
    Copy copy = Copy::of_bytes(journal_.host_bytes({block.data + offsets.begin, offsets.size()}), block.allocation,
                               offsets.size());
    copy.to.origin[0] = offsets.begin;
    // An entry takes room of its own, and a recording has only so many allocations.
    constexpr size_t entry_bytes = 512;
    stored_bytes_ += entry_bytes + (journal_.allocation_count() > count ? offsets.size() : 0);
    if (!has_all_bytes())
        journal_.remark(fmt::format("The arrays' values were kept only for the first {} MB. That limits no check.",
                                    max_stored_bytes >> 20));
    return copy;
}

void Log::report(Mishap mishap, int cause, Site other) {
    if (!reported_.contains({mishap.rule, cause})) report_at(journal_.stack(), std::move(mishap), cause, other);
}

void Log::report_at(int stack, Mishap mishap, int cause, Site other) {
    if (!reported_.emplace(mishap.rule, cause).second) return;
    const Directive source{region ? region->name : "", region ? region->queue : no_queue, stack};
    // It only carries the other line, so nothing waits for it.
    if (other.command < 0 && other.stack >= 0)
        other.command =
            journal_.issue({.action = Marker(), .name = std::string(source.name), .blocks = false}, other.stack);
    mishap.other_command = other.command;
    issue(source, std::move(mishap));
}

bool Log::has_faults() const {
    return std::ranges::any_of(reported_, [](const auto& each) { return each.first != HostRule::acc_old_input; });
}

void Log::refuse(Mishap mishap, Site other) {
    report(std::move(mishap), -1, other);
    if (region) issue(*region, NativeLaunch());
    stop_program();
}

void Log::stop_program() {
    std::fputs("The OpenACC device refuses a directive, and stops the program.\n", stderr);
    std::fflush(nullptr);
    std::_Exit(1);
}

}  // namespace passlens::openacc
